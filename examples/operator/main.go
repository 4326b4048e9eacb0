// Backup-operator is a small operator with mistakes planted for apilint to find.
package main

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"

	"example.com/backup-operator/api/v1alpha1"
	"example.com/backup-operator/internal/controller"
	"example.com/backup-operator/internal/debug"
	"example.com/backup-operator/internal/webhook"
)

func main() {
	ctrl.SetLogger(klog.Background())
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		klog.Fatal(err)
	}
}

func run(ctx context.Context) error {
	v1alpha1.AddToScheme(scheme.Scheme)
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	if err != nil {
		return err
	}
	reconciler := &controller.Reconciler{Client: manager.GetClient()}
	if err := ctrl.NewControllerManagedBy(manager).For(&v1alpha1.Backup{}).Owns(&batchv1.CronJob{}).Complete(reconciler); err != nil {
		return err
	}
	if err := ctrl.NewWebhookManagedBy(manager, &v1alpha1.Backup{}).WithValidator(webhook.Validator{}).Complete(); err != nil {
		return err
	}
	if err := serveInventory(ctx, manager); err != nil {
		return err
	}
	return manager.Start(ctx)
}

func serveInventory(ctx context.Context, manager ctrl.Manager) error {
	informer, err := manager.GetCache().GetInformer(ctx, &v1alpha1.Backup{})
	if err != nil {
		return err
	}
	var inventory controller.Inventory
	if _, err := informer.AddEventHandler(inventory.Handler()); err != nil {
		return err
	}
	return manager.AddMetricsServerExtraHandler("/backups", debug.Handler(authorizer.AuthorizerFunc(adminOnly), inventory.Names))
}

func adminOnly(_ context.Context, request authorizer.Attributes) (authorizer.Decision, string, error) {
	if request.GetUser().GetName() != "admin" {
		return authorizer.DecisionDeny, "only admin may list backups", nil
	}
	return authorizer.DecisionAllow, "", nil
}
