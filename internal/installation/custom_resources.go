package installation

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
)

// FindCluster returns the DataScienceCluster, or nil if there is none.
func FindCluster(ctx context.Context, reader client.Reader) (*platformv1.DataScienceCluster, error) {
	dsc := &platformv1.DataScienceCluster{}
	if err := reader.Get(ctx, client.ObjectKey{Name: platformv1.InstanceName}, dsc); err != nil {
		return nil, IgnoreAbsent(err)
	}
	return dsc, nil
}

// FindComponents returns the existing component objects by key.
func FindComponents(ctx context.Context, reader client.Reader) (map[string]componentsv1.Component, error) {
	components := map[string]componentsv1.Component{}
	for _, kind := range componentsv1.Kinds {
		component := kind.New()
		if err := reader.Get(ctx, client.ObjectKey{Name: componentsv1.InstanceName}, component); err == nil {
			components[kind.Key] = component
		} else if IgnoreAbsent(err) != nil {
			return nil, fmt.Errorf("reading the %s object: %w", kind.GroupVersionKind().Kind, err)
		}
	}
	return components, nil
}

// IgnoreAbsent returns nil if err reports that an object or its kind does not exist, and err otherwise.
func IgnoreAbsent(err error) error {
	if meta.IsNoMatchError(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}
