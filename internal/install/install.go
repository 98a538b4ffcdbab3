// Package install implements `dais install`, which installs or upgrades the operator without OLM.
package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/pkg/object"
)

const fieldManager = "dais-install"

// ApplyOperator applies the operator's objects with settings, and calls reportApplied after each.
func ApplyOperator(
	ctx context.Context, kubeClient client.Client, objects []object.Object, settings Settings, reportApplied func(object.Ref),
) error {
	var installed *unstructured.Unstructured
	switch existing, err := installation.FindDeployment(ctx, kubeClient); {
	case err != nil:
		return err
	case existing == nil:
	case existing.GetOLMOwner() != nil:
		return fmt.Errorf("OLM has installed Dais in this cluster, as %s; upgrade it through OLM", existing.GetOLMOwner())
	case !slices.ContainsFunc(objects, func(obj object.Object) bool { return obj.Ref == existing.GetRef() }):
		return fmt.Errorf("the operator is already installed as %s, and two operators would conflict; upgrade it with the same installer",
			existing.GetRef())
	default:
		installed = &existing.Unstructured
	}
	if err := cmp.Or(ConfigureDeployment(objects, installed, settings), checkCRDsNotTerminating(ctx, kubeClient, objects)); err != nil {
		return err
	}
	for _, obj := range objects {
		configuration := client.ApplyConfigurationFromUnstructured(obj.Content)
		if err := kubeClient.Apply(ctx, configuration, client.FieldOwner(fieldManager), client.ForceOwnership); err != nil {
			return fmt.Errorf("applying %s: %w", obj.Ref, err)
		}
		reportApplied(obj.Ref)
	}
	return nil
}

// checkCRDsNotTerminating returns an error if a CRD among objects is being deleted, because an apply cannot cancel that.
func checkCRDsNotTerminating(ctx context.Context, reader client.Reader, objects []object.Object) error {
	for _, obj := range objects {
		if obj.GroupKind != object.CRD {
			continue
		}
		live := &metav1.PartialObjectMetadata{APIVersion: obj.Content.GetAPIVersion(), Kind: obj.Kind}
		if err := reader.Get(ctx, client.ObjectKey{Name: obj.Name}, live); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("reading %s: %w", obj.Ref, err)
		}
		if live.DeletionTimestamp != nil {
			return fmt.Errorf("%s is being deleted; run `dais uninstall` to finish the previous uninstallation", obj.Ref)
		}
	}
	return nil
}

// WaitForRollout returns once the operator's pods are up to date and ready.
func WaitForRollout(ctx context.Context, reader client.Reader, reportProgress func(string)) error {
	return installation.PollUntilDone(ctx, reportProgress, func(ctx context.Context) error {
		deployment, err := installation.FindDeployment(ctx, reader)
		if deployment == nil {
			return cmp.Or(err, errors.New("the operator's Deployment was deleted during its rollout"))
		}
		return deployment.CheckRollout(ctx, reader)
	})
}
