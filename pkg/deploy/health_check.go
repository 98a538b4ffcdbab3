package deploy

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"

	"github.com/dais-platform/dais/pkg/conditions"
	"github.com/dais-platform/dais/pkg/deploy/health"
	"github.com/dais-platform/dais/pkg/deploy/inventory"
	"github.com/dais-platform/dais/pkg/object"
)

const certificateWarningPeriod = 30 * 24 * time.Hour

// certificateExpiry caches the expiry of one version of a Secret's certificate.
type certificateExpiry struct {
	resourceVersion string
	notAfter        time.Time
}

// CheckHealth reports each orphaned object of entries that is missing or unhealthy. It writes nothing.
func (d *Deployer) CheckHealth(ctx context.Context, entries inventory.Inventory) (result Result) {
	requiredEntries := entries.Filter(func(entry inventory.Entry) bool {
		return !entry.Retained || object.IsRetainedKind(inventory.GetRef(entry).GroupKind)
	})
	for _, obj := range d.getInventoryObjects(ctx, requiredEntries) {
		switch {
		case obj.err != nil:
			result.addError(obj.err)
		case obj.live == nil:
			result.addError(conditions.NewStatusErrorf(conditions.ObjectMissing, "%s is missing; %s", obj.ref, d.options.UnmanagedResolution))
		case obj.live.GetComponentKey() == "" && health.IsWorkload(obj.ref.GroupKind):
			result.addError(conditions.NewStatusErrorf(conditions.ObjectMissing,
				"%s has lost its label, so Dais cannot watch its health; run: %s %s=%s",
				obj.ref, formatKubectlCommand("label", obj.ref), object.ComponentLabel, d.cache.ComponentKey))
		case obj.live.Health.ScaledToZero:
			result.addError(conditions.NewStatusErrorf(conditions.WorkloadFailed,
				"%s is scaled to 0 replicas; scale it up, or %s", obj.ref, d.options.UnmanagedResolution))
		case obj.ref.GroupKind == object.Secret && obj.live.Annotations[object.ServingCertificateAnnotation] != "":
			d.checkCertificate(ctx, obj, &result)
		default:
			result.addError(d.checkRollout(ctx, obj.ref, obj.live))
		}
	}
	return result
}

// checkCertificate adds an error to result if the Secret's certificate has expired, and a warning if it soon will.
func (d *Deployer) checkCertificate(ctx context.Context, obj *inventoryObject, result *Result) {
	expiry := d.certificateExpiries[obj.ref]
	if expiry.resourceVersion != obj.live.ResourceVersion {
		var secret corev1.Secret
		if err := d.cache.GetTyped(ctx, obj.resource.GroupVersionResource, obj.Namespace, obj.Name, &secret); err != nil {
			result.addError(fmt.Errorf("reading %s: %w", obj.ref, err))
			return
		}
		expiry = certificateExpiry{resourceVersion: obj.live.ResourceVersion}
		if chain, err := certutil.ParseCertsPEM(secret.Data[corev1.TLSCertKey]); err == nil {
			expiry.notAfter = chain[0].NotAfter
		}
		d.certificateExpiries[obj.ref] = expiry
	}
	newError := func(state string) conditions.StatusError {
		return conditions.NewStatusErrorf(conditions.CertificateExpired,
			"the certificate in %s %s, and Dais does not renew it; replace it, or %s", obj.ref, state, d.options.UnmanagedResolution)
	}
	switch remaining, expiryTime := time.Until(expiry.notAfter), expiry.notAfter.Format(time.RFC3339); {
	case expiry.notAfter.IsZero():
		result.addError(newError("is missing or invalid"))
	case remaining <= 0:
		result.addError(newError("expired at " + expiryTime))
	case remaining < certificateWarningPeriod:
		result.Warnings = append(result.Warnings, newError("expires at "+expiryTime).WithRequeueAfter(remaining))
	}
}
