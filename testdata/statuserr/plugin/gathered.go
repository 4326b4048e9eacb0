package plugin

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	adm "k8s.io/apiserver/pkg/admission"
)

type gathering struct {
	base
	limit   resource.Quantity
	covered sets.Set[string]
	needs   func(*corev1.Pod) sets.Set[string]
	refresh func(*corev1.Pod)
}

func (p *gathering) Validate(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	pod := a.GetObject().(*corev1.Pod)
	var total resource.Quantity
	names, terminals := map[string]bool{}, 0
	for _, c := range pod.Spec.Containers {
		total.Add(*c.Resources.Requests.Cpu())
		names[c.Name] = true
		if c.TTY {
			terminals++
		}
	}
	if total.Cmp(p.limit) > 0 {
		return errors.New("too much CPU") // want `rejects the request`
	}
	if !names["main"] {
		return errors.New("no main container") // want `rejects the request`
	}
	if terminals > 1 {
		return errors.New("one terminal only") // want `rejects the request`
	}
	if needed := p.needs(pod); needed.Difference(p.covered).Len() > 0 {
		return errors.New("no quota covers this") // want `rejects the request`
	}

	var stored corev1.Pod
	stored.SetName(pod.Name)
	p.refresh(&stored)
	if stored.UID == "" {
		return errors.New("the cache is corrupt")
	}
	return nil
}

func (p *gathering) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	switch a.GetOperation() {
	case adm.Create:
	case adm.Delete:
		return errors.New("may not be deleted") // want `rejects the request`
	default:
		return errors.New("unexpected operation")
	}
	pod := a.GetObject().(*corev1.Pod)
	if why := complaint(pod); why != "" {
		return errors.New(why) // want `rejects the request`
	}
	if list := requireName(pod); len(list) > 0 {
		return fmt.Errorf("invalid: %w", list.ToAggregate()) // want `rejects the request`
	}
	if pod.Spec.NodeName == "" {
		return fmt.Errorf("invalid: %w", field.Required(field.NewPath("nodeName"), "")) // want `rejects the request`
	}
	if len(p.registries) == 0 {
		return fmt.Errorf("bad config: %w", field.Required(field.NewPath("registries"), ""))
	}
	return nil
}

func complaint(pod *corev1.Pod) string {
	if pod.Spec.HostIPC {
		return "host IPC is not allowed"
	}
	return ""
}

func requireName(pod *corev1.Pod) field.ErrorList {
	if pod.Name == "" {
		return field.ErrorList{field.Required(field.NewPath("name"), "")}
	}
	return nil
}
