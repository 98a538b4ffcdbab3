package crd

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"

	"github.com/dais-platform/dais/pkg/deploy/cache"
)

// DisableConversion makes the CRD called name independent of its conversion webhook, whose backend is about to be deleted.
// Only the storage version stays served, so that no object is read or written through another version's schema. It changes
// nothing while objects may be stored in several versions, because reading those unconverted would drop fields.
func DisableConversion(ctx context.Context, client *cache.Cache, name string) error {
	var live Definition
	if err := client.GetTyped(ctx, cache.CRDs, "", name, &live); err != nil || len(live.Status.StoredVersions) > 1 {
		return err
	}
	patch := fmt.Appendf(nil, `[{"op":"test","path":"/metadata/generation","value":%d}`, live.Generation)
	for i, version := range live.Spec.Versions {
		patch = fmt.Appendf(patch, `,{"op":"replace","path":"/spec/versions/%d/served","value":%t}`, i, version.Storage)
	}
	patch = append(patch, `,{"op":"replace","path":"/spec/conversion","value":{"strategy":"None"}}]`...)
	_, err := client.Metadata.Resource(cache.CRDs).Patch(ctx, name, types.JSONPatchType, patch, patchOptions)
	return err
}
