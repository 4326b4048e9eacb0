// Package controller keeps a CronJob in step with each Backup.
package controller

import (
	"context"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/backup-operator/api/v1alpha1"
)

// Reconciler reconciles Backups.
type Reconciler struct{ client.Client }

// Reconcile creates or updates the CronJob of one Backup.
func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	var backup v1alpha1.Backup
	if err := r.Get(ctx, req.NamespacedName, &backup); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	job := &batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{Namespace: backup.Namespace, Name: backup.Name}}
	if _, err := ctrl.CreateOrUpdate(ctx, r.Client, job, func() error { return r.describe(&backup, job) }); err != nil {
		return ctrl.Result{}, err
	}
	backup.Status.ObservedGeneration = backup.Generation
	if err := r.Status().Update(ctx, &backup); err != nil {
		klog.ErrorS(err, "Updating the status failed", "backup", req.NamespacedName)
	}
	return ctrl.Result{}, nil
}

func (r *Reconciler) describe(backup *v1alpha1.Backup, job *batchv1.CronJob) error {
	job.Spec.Schedule = backup.Spec.Schedule
	job.Spec.JobTemplate.Spec.Template.Spec = corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers: []corev1.Container{{
			Name:  "copy",
			Image: "example.com/backup-agent",
			Args:  append([]string{"--keep", strconv.Itoa(backup.Spec.Keep)}, backup.Spec.Volumes...),
		}},
	}
	return ctrl.SetControllerReference(backup, job, r.Scheme())
}
