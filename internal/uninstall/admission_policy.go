package uninstall

import (
	"context"

	"github.com/dais-platform/dais/internal/admissionpolicy"
	"github.com/dais-platform/dais/pkg/deploy"
	"github.com/dais-platform/dais/pkg/object"
)

// planAdmissionPolicy appends action for each existing object of the admission policy, which the operator creates itself.
func (p *Plan) planAdmissionPolicy(ctx context.Context, action deploy.Action) error {
	objects, err := admissionpolicy.ListObjects()
	if err != nil {
		return err
	}
	for _, obj := range objects {
		change := deploy.Change{Ref: object.NewRef(obj), Action: action, APIVersion: obj.GetAPIVersion()}
		live, err := p.getMetadata(ctx, change)
		if err != nil {
			return err
		}
		if live != nil {
			p.OperatorChanges = append(p.OperatorChanges, change)
		}
	}
	return nil
}
