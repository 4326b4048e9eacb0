// Package webhook refuses invalid Backups.
package webhook

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.com/backup-operator/api/v1alpha1"
)

// Validator validates Backups.
type Validator struct{}

// ValidateCreate checks a new Backup.
func (Validator) ValidateCreate(_ context.Context, backup *v1alpha1.Backup) (admission.Warnings, error) {
	if errs := validateSpec(backup.Spec, field.NewPath("spec")); len(errs) > 0 {
		return nil, apierrors.NewInvalid(v1alpha1.GroupVersion.WithKind("Backup").GroupKind(), backup.Name, errs)
	}
	return nil, nil
}

// ValidateUpdate checks a changed Backup.
func (v Validator) ValidateUpdate(ctx context.Context, _, backup *v1alpha1.Backup) (admission.Warnings, error) {
	return v.ValidateCreate(ctx, backup)
}

// ValidateDelete allows every delete.
func (Validator) ValidateDelete(context.Context, *v1alpha1.Backup) (admission.Warnings, error) {
	return nil, nil
}

func validateSpec(spec v1alpha1.BackupSpec, path *field.Path) field.ErrorList {
	if spec.Schedule == "" {
		return field.ErrorList{field.Required(path.Child("schedule"), "")}
	}
	if spec.Keep < 1 {
		return field.ErrorList{field.Invalid(path.Child("keep"), spec.Keep, "must be at least 1")}
	}
	return nil
}
