package components

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"sigs.k8s.io/controller-runtime/pkg/log"

	componentsv1 "github.com/dais-platform/dais/apis/components/v1"
	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
	"github.com/dais-platform/dais/pkg/revision"
	"github.com/dais-platform/dais/pkg/source"
)

// loadedRevision is a stored revision with the in-memory state that renders it.
type loadedRevision struct {
	id string
	// instance is nil if the revision is not stored.
	instance *InstanceReconciler
	input    render.Input
}

// saveRevision stores desired, which has become Ready, unless it is already stored.
func (r *InstanceReconciler) saveRevision(ctx context.Context, component componentsv1.Component, desired revision.Revision) error {
	status := component.GetComponentStatus()
	r.lastApplied = loadedRevision{}
	if r.options.Revisions == nil || status.LastAppliedRevision == desired.ID {
		return nil
	}
	if err := r.options.Revisions.Save(ctx, desired, r.newOwner(component).Reference); err != nil {
		return err
	}
	status.LastAppliedRevision = desired.ID
	return nil
}

// maintainLastRevision repairs the objects of the last Ready revision and renews its certificates, while the desired
// revision is blocked. It does nothing if no revision is stored.
func (r *InstanceReconciler) maintainLastRevision(ctx context.Context, component componentsv1.Component) deploy.Result {
	status := component.GetComponentStatus()
	if err := r.loadLastRevision(ctx, status.LastAppliedRevision); err != nil {
		return deploy.Result{Errors: []error{err}}
	}
	if r.lastApplied.instance == nil {
		return deploy.Result{}
	}
	rendered, err := r.lastApplied.instance.renderComponent(ctx, r.lastApplied.input)
	if conditions.IsStatusError(err) {
		// The status names what blocks the desired revision, which is what the admin can resolve.
		log.FromContext(ctx).Info("The last Ready revision does not render", "revision", status.LastAppliedRevision, "cause", err.Error())
		return deploy.Result{}
	} else if err != nil {
		return deploy.Result{Errors: []error{err}}
	}
	options := r.newSyncOptions(component)
	options.Mode = deploy.ModeMaintain
	if status.LastAttemptedRevision != status.LastAppliedRevision {
		options.Mode = deploy.ModeRepairOnly // A later revision is partly applied, and must not be reverted.
	}
	result := r.deployer.Sync(ctx, attachCurrentSchemas(rendered.Objects, r.config.Source), options)
	status.Inventory = result.Inventory
	return result
}

func (r *InstanceReconciler) loadLastRevision(ctx context.Context, id string) error {
	if r.options.Revisions == nil || id == "" || r.lastApplied.id == id {
		return nil
	}
	stored, err := r.options.Revisions.Load(ctx, r.config.Kind.Key, id)
	if err != nil {
		return err
	}
	r.lastApplied = loadedRevision{id: id}
	if stored == nil {
		return nil
	}
	options := r.config.Kind.New().GetOptions()
	if options != nil {
		if err := json.Unmarshal(stored.Inputs.Options, options); err != nil {
			return fmt.Errorf("decoding the options of revision %s: %w", id, err)
		}
	}
	config := r.config
	config.Source = stored.Source
	r.lastApplied.instance = newInstanceReconciler(config, r.options, r.cache)
	r.lastApplied.input = render.Input{Spec: &stored.Inputs.Spec, Options: options}
	return nil
}

// attachCurrentSchemas makes the CRDs of a stored revision load their schemas from current. It omits a CRD whose schemas
// differ there, because a stored revision has none.
func attachCurrentSchemas(objects []object.Object, current *source.Source) []object.Object {
	currentCRDs := map[string]object.Object{}
	crdFiles, _ := current.LoadCRDFiles() // An invalid source has no CRDs to offer, and the caller reports its error.
	for _, crdFile := range crdFiles {
		for _, crd := range crdFile.CRDs {
			currentCRDs[crd.Name] = crd
		}
	}
	attached := make([]object.Object, 0, len(objects))
	for _, obj := range objects {
		if obj.LoadSchema != nil {
			crd, exists := currentCRDs[obj.Name]
			if !exists || !maps.Equal(source.GetSchemaPaths(crd), source.GetSchemaPaths(obj)) {
				continue
			}
			obj.LoadSchema = crd.LoadSchema
		}
		attached = append(attached, obj)
	}
	return attached
}
