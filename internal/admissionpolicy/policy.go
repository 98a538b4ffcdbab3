// Package admissionpolicy defines and applies the ValidatingAdmissionPolicy that protects Dais's own custom resources.
// The operator applies it, because an OLM bundle cannot contain that kind.
package admissionpolicy

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/dais-platform/dais/pkg/manifestfile"
	"github.com/dais-platform/dais/pkg/object"
)

//go:embed policy.yaml
var policyYAML []byte

// ListObjects returns the policy and its binding, in apply order.
func ListObjects() ([]*unstructured.Unstructured, error) {
	return manifestfile.DecodeAs[unstructured.Unstructured]("policy.yaml", policyYAML)
}

// ApplyObjects creates each object that is missing, and replaces each spec that differs.
func ApplyObjects(ctx context.Context, dynamicClient dynamic.Interface) error {
	objects, err := ListObjects()
	if err != nil {
		return err
	}
	for _, desired := range objects {
		resource, _ := meta.UnsafeGuessKindToResource(desired.GroupVersionKind()) // Both plurals are regular.
		if err := applyObject(ctx, dynamicClient.Resource(resource), desired); err != nil {
			return fmt.Errorf("applying %s: %w", object.NewRef(desired), err)
		}
	}
	return nil
}

func applyObject(ctx context.Context, resourceClient dynamic.ResourceInterface, desired *unstructured.Unstructured) error {
	live, err := resourceClient.Get(ctx, desired.GetName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = resourceClient.Create(ctx, desired, metav1.CreateOptions{FieldManager: object.FieldManager})
		return err
	}
	if err != nil || equality.Semantic.DeepEqual(live.Object["spec"], desired.Object["spec"]) {
		return err
	}
	// Server-side apply would preserve an added field, such as a match condition that disables the policy.
	patch, err := json.Marshal([]object.Fields{{"op": "replace", "path": "/spec", "value": desired.Object["spec"]}})
	if err != nil {
		return err
	}
	_, err = resourceClient.Patch(ctx, desired.GetName(), types.JSONPatchType, patch, metav1.PatchOptions{FieldManager: object.FieldManager})
	return err
}
