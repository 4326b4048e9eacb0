package controller

import (
	"sync"

	"k8s.io/client-go/tools/cache"

	"example.com/backup-operator/api/v1alpha1"
)

// Inventory remembers which Backups exist.
type Inventory struct{ names sync.Map }

// Handler returns the informer callbacks that keep the inventory current.
func (i *Inventory) Handler() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			i.names.Store(cache.MetaObjectToName(obj.(*v1alpha1.Backup)), true)
		},
		DeleteFunc: func(obj any) {
			i.names.Delete(cache.MetaObjectToName(obj.(*v1alpha1.Backup)))
		},
	}
}

// Names lists the Backups as namespace/name.
func (i *Inventory) Names() (names []string) {
	for name := range i.names.Range {
		names = append(names, name.(cache.ObjectName).String())
	}
	return names
}
