package controlplane

import (
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/object"
)

const (
	crdKind = "CustomResourceDefinition"

	applyWorkerCount      = 8
	discoveryPollInterval = 50 * time.Millisecond
)

// ApplyObjects applies objects in parallel, Namespaces and CRDs first, and returns once the CRDs' kinds are served.
// It works on any cluster and does not modify its arguments.
func ApplyObjects(ctx context.Context, config *rest.Config, objects ...*unstructured.Unstructured) error {
	config = rest.CopyConfig(config)
	config.WarningHandlerWithContext = rest.NoWarnings{}
	kubeClient, err := client.New(config, client.Options{FieldOwner: "dais-tests"})
	if err != nil {
		return err
	}
	var stages [2][]*unstructured.Unstructured
	for _, manifest := range objects {
		if kind := manifest.GetKind(); kind == "Namespace" || kind == crdKind {
			stages[0] = append(stages[0], manifest)
		} else {
			stages[1] = append(stages[1], manifest)
		}
	}
	for _, stage := range stages {
		group, groupCtx := errgroup.WithContext(ctx)
		group.SetLimit(applyWorkerCount)
		for _, manifest := range stage {
			group.Go(func() error {
				configuration := client.ApplyConfigurationFromUnstructured(manifest.DeepCopy())
				if err := kubeClient.Apply(groupCtx, configuration, client.ForceOwnership); err != nil {
					return fmt.Errorf("applying %s %s: %w", manifest.GetKind(), manifest.GetName(), err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		if err := WaitForCRDsServed(ctx, kubeClient.RESTMapper(), stage...); err != nil {
			return err
		}
	}
	return nil
}

// WaitForCRDsServed blocks until discovery lists the kind of each CRD among objects.
func WaitForCRDsServed(ctx context.Context, mapper meta.RESTMapper, objects ...*unstructured.Unstructured) error {
	for _, manifest := range objects {
		if manifest.GetKind() != crdKind {
			continue
		}
		api := object.DescribeCRD(manifest)
		kind, version := api.Stored.GroupKind(), api.Served.Version
		err := wait.PollUntilContextCancel(ctx, discoveryPollInterval, true, func(context.Context) (bool, error) {
			// Without an explicit version, the mapper uses the versions that it cached first, and that list may be empty.
			_, err := mapper.RESTMapping(kind, version)
			if meta.IsNoMatchError(err) {
				return false, nil
			}
			return true, err
		})
		if err != nil {
			return fmt.Errorf("waiting until %s is served: %w", kind, err)
		}
	}
	return nil
}
