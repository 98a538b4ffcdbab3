package crd

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
)

// comparisonMutex allows one comparison at a time, because each holds two parsed schemas of up to tens of megabytes.
var comparisonMutex sync.Mutex

// UpdatePlan describes the effect of applying a manifest to a live CRD.
type UpdatePlan struct {
	BreakingChanges []BreakingChange
	// NeedsMigration is set if objects may be stored in a version other than the manifest's storage version.
	NeedsMigration bool
	// TransitionalCRD, if set, is applied until the migration ends: the manifest plus the stored versions that it drops.
	TransitionalCRD *unstructured.Unstructured

	// storedResources are the resources through which the stored objects are read.
	storedResources []schema.GroupVersionResource
}

// ComputeBreakingChangesDigest identifies the breaking changes. It is the same in the operator and in `dais plan`.
func (p UpdatePlan) ComputeBreakingChangesDigest() string {
	var descriptions []string
	for _, change := range p.BreakingChanges {
		descriptions = append(descriptions, change.Description)
	}
	return object.ComputeDigest(descriptions...)
}

// UpdatePlanner computes and caches update plans. The zero value is ready for concurrent use.
type UpdatePlanner struct {
	plansByName sync.Map // CRD name to cachedPlan
}

type cachedPlan struct {
	UpdatePlan
	liveResourceVersion, desiredDigest string
}

// PlanUpdate compares the live CRD with desired.
func (p *UpdatePlanner) PlanUpdate(
	ctx context.Context, client *cache.Cache, live *cache.Object, desired object.Object,
) (UpdatePlan, error) {
	value, _ := p.plansByName.Load(desired.Name)
	if cached, _ := value.(cachedPlan); cached.liveResourceVersion == live.ResourceVersion && cached.desiredDigest == desired.Digest {
		return cached.UpdatePlan, nil
	}
	plan, err := computeUpdatePlan(ctx, client, desired)
	if err != nil {
		return UpdatePlan{}, fmt.Errorf("comparing %s with its manifest: %w", desired.Ref, err)
	}
	p.plansByName.Store(desired.Name, cachedPlan{plan, live.ResourceVersion, desired.Digest})
	return plan, nil
}

// Invalidate drops the cached plan of the CRD called name.
func (p *UpdatePlanner) Invalidate(name string) { p.plansByName.Delete(name) }

func computeUpdatePlan(ctx context.Context, client *cache.Cache, desired object.Object) (UpdatePlan, error) {
	comparisonMutex.Lock()
	defer comparisonMutex.Unlock()

	var liveCRD, desiredCRD Definition
	if err := client.GetTyped(ctx, cache.CRDs, "", desired.Name, &liveCRD); err != nil {
		return UpdatePlan{}, err
	}
	manifest, err := desired.MarshalManifest()
	if err != nil {
		return UpdatePlan{}, err
	}
	if err := json.Unmarshal(manifest, &desiredCRD); err != nil {
		return UpdatePlan{}, conditions.NewStatusErrorf(conditions.InvalidManifests,
			"%s does not parse: %s; fix it and restart the operator", desired.Ref, err)
	}
	plan := UpdatePlan{
		storedResources: listStoredResources(&liveCRD),
		BreakingChanges: FindBreakingChanges(&liveCRD, &desiredCRD),
		NeedsMigration:  !slices.Equal(liveCRD.Status.StoredVersions, []string{object.DescribeCRD(desired.Content).Stored.Version}),
	}
	if removedVersions := findRemovedStoredVersions(&liveCRD, &desiredCRD); len(removedVersions) > 0 {
		desiredCRD.Spec.Versions = append(desiredCRD.Spec.Versions, removedVersions...)
		plan.TransitionalCRD = desired.Content.DeepCopy()
		plan.TransitionalCRD.Object["spec"], err = runtime.DefaultUnstructuredConverter.ToUnstructured(&desiredCRD.Spec)
	}
	return plan, err
}

// listStoredResources prefers the stored versions, which need no conversion, and falls back to any served version.
func listStoredResources(live *Definition) []schema.GroupVersionResource {
	var storedResources, otherResources []schema.GroupVersionResource
	for _, version := range live.Spec.Versions {
		resource := schema.GroupVersionResource{Group: live.Spec.Group, Version: version.Name, Resource: live.Spec.Names.Plural}
		if version.Served && slices.Contains(live.Status.StoredVersions, version.Name) {
			storedResources = append(storedResources, resource)
		} else if version.Served {
			otherResources = []schema.GroupVersionResource{resource}
		}
	}
	if len(storedResources) == 0 {
		return otherResources
	}
	return storedResources
}
