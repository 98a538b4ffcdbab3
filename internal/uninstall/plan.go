// Package uninstall implements `dais uninstall`. It runs the operator's own removal logic in the CLI's process, so it
// works whether or not the operator is running.
package uninstall

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	platformv1 "github.com/dais-platform/dais/apis/platform/v1"
	componentcontroller "github.com/dais-platform/dais/controllers/components"
	"github.com/dais-platform/dais/controllers/datasciencecluster"
	"github.com/dais-platform/dais/internal/installation"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

// Options are the inputs of an uninstallation.
type Options struct {
	Client client.Client
	Cache  *cache.Cache
	// Definitions lists each component after its dependencies.
	Definitions []datasciencecluster.ComponentDefinition
	// DeleteData also deletes the objects that a removal retains, except namespaces.
	DeleteData bool
}

// Plan lists everything that Dais has in a cluster, and whether it is deleted or retained.
type Plan struct {
	// Components are in removal order.
	Components []*ComponentPlan
	// PlatformChanges covers the DataScienceCluster, the applications namespace and the stored revisions.
	PlatformChanges []deploy.Change
	// OperatorChanges covers the operator's own objects. It has no deletion if OLMOwner is set.
	OperatorChanges []deploy.Change
	// OLMOwner is set if OLM installed the operator.
	OLMOwner *installation.OLMOwner

	options Options
	dsc     *platformv1.DataScienceCluster
}

// ComponentPlan is the part of a Plan for one component.
type ComponentPlan struct {
	Key string
	// Unmanaged is set if the admin manages the component, so that all of its objects are retained.
	Unmanaged bool
	Changes   []deploy.Change
	// BlockingResources names a sample of the custom resources that would lose their controller, unless the spec allows that.
	BlockingResources []string

	config componentcontroller.Config
	// stored is the component object in the cluster, or nil.
	stored componentsv1.Component
	// inventory is the stored inventory, completed from the live objects.
	inventory inventory.Inventory
	// dataDeletions lists the deletions that Options.DeleteData adds.
	dataDeletions []deploy.Change
	// unmanagedData lists the objects that Options.DeleteData would delete if the component were not Unmanaged.
	unmanagedData []deploy.Change
}

// NewPlan computes what an uninstallation would do. It writes nothing.
func NewPlan(ctx context.Context, options Options) (*Plan, error) {
	plan := &Plan{options: options}
	storedComponents, err := installation.FindComponents(ctx, options.Client)
	if err != nil {
		return nil, err
	}
	if plan.dsc, err = installation.FindCluster(ctx, options.Client); err != nil {
		return nil, fmt.Errorf("reading the DataScienceCluster: %w", err)
	}
	var spec platformv1.DataScienceClusterSpec
	if plan.dsc != nil {
		spec = plan.dsc.Spec
		plan.PlatformChanges = []deploy.Change{
			{Action: deploy.ActionDelete, APIVersion: platformv1.GroupVersion.String(), Kind: platformv1.Kind, Name: plan.dsc.Name},
			{Action: deploy.ActionRetain, APIVersion: "v1", Kind: object.Namespace.Kind, Name: spec.ApplicationsNamespace},
		}
	}
	var group errgroup.Group
	for _, desired := range slices.Backward(datasciencecluster.ComputeDesiredComponents(spec, options.Definitions)) {
		component := &ComponentPlan{
			Key: desired.Key, stored: storedComponents[desired.Key],
			config: componentcontroller.Config{Kind: desired.Kind, Source: desired.Source, Cache: options.Cache},
		}
		plan.Components = append(plan.Components, component)
		group.Go(func() error { return plan.planComponentRemoval(ctx, component, desired.Object.GetComponentSpec()) })
	}
	group.Go(func() error { return plan.planOperatorRemoval(ctx) })
	return plan, group.Wait()
}

// planComponentRemoval fills in c from a dry run of the component's removal.
func (p *Plan) planComponentRemoval(ctx context.Context, c *ComponentPlan, desiredSpec *commonv1.ComponentSpec) error {
	instance := componentcontroller.NewInstanceReconciler(c.config, componentcontroller.InstanceOptions{DryRun: true})
	applicationsNamespace := desiredSpec.ApplicationsNamespace
	if c.stored != nil { // The DataScienceCluster may no longer exist.
		applicationsNamespace = c.stored.GetComponentSpec().ApplicationsNamespace
	}
	liveEntries, err := instance.RecoverInventory(ctx, applicationsNamespace)
	if err != nil {
		return err
	}
	// Owned objects without a component object were orphaned deliberately.
	c.Unmanaged, c.inventory = liveEntries.HasOwned(), liveEntries
	if c.stored != nil {
		c.Unmanaged = c.stored.GetComponentSpec().ManagementState == commonv1.Unmanaged
		c.inventory = completeInventory(c.stored.GetComponentStatus().Inventory, liveEntries)
	}
	c.Unmanaged = c.Unmanaged || desiredSpec.ManagementState == commonv1.Unmanaged

	removed := c.newRemovedComponent()
	if !c.Unmanaged && !p.options.DeleteData {
		removed.GetComponentSpec().RemovalPolicy = desiredSpec.RemovalPolicy
	}
	outcome := instance.ReconcileComponent(ctx, removed)
	c.BlockingResources = outcome.BlockingResources
	for _, change := range outcome.Changes {
		if err := p.addChange(ctx, c, change); err != nil {
			return err
		}
	}
	return errors.Join(outcome.Errors...)
}

// addChange adds one change of a removal to c, adjusted for an Unmanaged component and for Options.DeleteData.
func (p *Plan) addChange(ctx context.Context, c *ComponentPlan, change deploy.Change) (err error) {
	isData := change.Action == deploy.ActionRetain && change.GroupKind != object.Namespace
	switch {
	case change.Action == deploy.ActionUpdate:
		return nil // It prepares a CRD that is also listed as retained.
	case c.Unmanaged:
		change.Action = deploy.ActionRetain
		if isData {
			c.unmanagedData = append(c.unmanagedData, change)
		}
	case isData && p.options.DeleteData && !change.TakenOver:
		isMarked := false
		if c.stored == nil {
			isMarked, err = p.isMarkedUnmanaged(ctx, change)
		}
		if !isMarked {
			change.Action = deploy.ActionDelete
			c.dataDeletions = append(c.dataDeletions, change)
		}
	}
	c.Changes = append(c.Changes, change)
	return err
}

// newRemovedComponent returns an in-memory component object whose reconcile deletes the inventory, orphaned objects included.
// Its removal is never blocked, because the caller of Execute has handled BlockingResources.
func (c *ComponentPlan) newRemovedComponent() componentsv1.Component {
	component := c.config.Kind.New()
	component.GetComponentSpec().ManagementState, component.GetComponentSpec().RemovalPolicy = commonv1.Removed, commonv1.Force
	component.GetComponentStatus().Inventory = c.inventory
	return component
}

// completeInventory adds the retained objects of earlier releases, which a stored inventory no longer lists.
func completeInventory(storedEntries, liveEntries inventory.Inventory) inventory.Inventory {
	if len(storedEntries) == 0 {
		return liveEntries
	}
	storedIndex := storedEntries.ToIndex()
	return slices.Concat(storedEntries, liveEntries.Filter(func(entry inventory.Entry) bool {
		_, isStored := storedIndex[inventory.GetRef(entry)]
		return entry.Retained && !isStored
	}))
}

func (p *Plan) planOperatorRemoval(ctx context.Context) error {
	deployment, err := installation.FindDeployment(ctx, p.options.Client)
	if err != nil {
		return err
	}
	namespace, err := p.findOperatorNamespace(ctx, deployment)
	if err != nil {
		return err
	}
	if err := p.planRevisionRemoval(ctx, namespace); err != nil {
		return err
	}
	if deployment != nil && deployment.GetOLMOwner() != nil {
		p.OLMOwner = deployment.GetOLMOwner()
		// The operator keeps running, so its custom resources must stay protected.
		return p.planAdmissionPolicy(ctx, deploy.ActionRetain)
	}
	objects, err := installation.BuildOperatorObjects(installation.OperatorName)
	if err != nil {
		return err
	}
	for _, obj := range slices.Backward(objects) {
		change := deploy.Change{Ref: obj.Ref, Action: deploy.ActionDelete, APIVersion: obj.Content.GetAPIVersion()}
		if change.Namespace != "" {
			change.Namespace = namespace
		}
		if obj.GroupKind == object.Namespace {
			change.Action = deploy.ActionRetain // It may contain other objects.
		}
		live, err := p.getMetadata(ctx, change)
		if err != nil {
			return err
		}
		if live != nil && live.Labels[installation.NameLabel] == installation.OperatorName {
			p.OperatorChanges = append(p.OperatorChanges, change)
		}
	}
	if err := p.planLeaseRemoval(ctx, namespace); err != nil {
		return err
	}
	return p.planAdmissionPolicy(ctx, deploy.ActionDelete)
}
