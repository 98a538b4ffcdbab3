package components

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/dais-platform/dais/pkg/certificate"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
	"github.com/dais-platform/dais/pkg/render"
)

// secretCache holds what an instance has derived from Secrets, so that a steady-state reconcile reads none. Entries are
// not evicted, because one reconcile may render several revisions. The zero value is ready to use.
type secretCache struct {
	certificates  map[render.CertificateRequest]issuedCertificate
	generatedKeys map[types.NamespacedName]generatedKeys
	digests       map[types.NamespacedName]secretDigest
}

// issuedCertificate is a certificate set that is valid until renewalTime.
type issuedCertificate struct {
	set         certificate.Set
	renewalTime time.Time
	// secretUID is empty until the Secret is known to exist.
	secretUID types.UID
}

// generatedKeys are the generated values of a Secret, as of resourceVersion.
type generatedKeys struct {
	data            map[string][]byte
	resourceVersion string
}

// secretDigest is the digest of a Secret's data, as of resourceVersion.
type secretDigest struct {
	digest, resourceVersion string
	// keys is empty if the Secret does not exist.
	keys []string
}

// setEntry sets an entry of *entries, which may be nil.
func setEntry[K comparable, V any](entries *map[K]V, key K, value V) {
	if *entries == nil {
		*entries = map[K]V{}
	}
	(*entries)[key] = value
}

// readSecret returns an empty Secret if key does not exist.
func (r *InstanceReconciler) readSecret(ctx context.Context, key types.NamespacedName) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	if err := r.cache.GetTyped(ctx, getCoreResource("secrets"), key.Namespace, key.Name, secret); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading Secret %s: %w", key, err)
	}
	return secret, nil
}

// getComponentSecret returns the metadata of a Secret with the component label, or nil. It shares the deployer's watch.
func (r *InstanceReconciler) getComponentSecret(ctx context.Context, key types.NamespacedName) (*cache.Object, error) {
	watch, err := r.cache.Watch(ctx, cache.Query{Resource: getCoreResource("secrets"), LabelSelector: object.ComponentLabel})
	if err != nil {
		return nil, err
	}
	return watch.GetCached(key.Namespace, key.Name), nil
}

// getCertificates returns a valid set for request. Between renewals the set is desired state, so an edit of the Secret is
// repaired like any other field. Deleting the Secret, however, replaces the CA.
func (r *InstanceReconciler) getCertificates(ctx context.Context, request render.CertificateRequest) (certificate.Set, error) {
	key, issued := types.NamespacedName{Namespace: request.Namespace, Name: request.SecretName}, r.secrets.certificates[request]
	live, err := r.getComponentSecret(ctx, key)
	if err != nil {
		return certificate.Set{}, err
	}
	if issued.secretUID == "" && live != nil {
		issued.secretUID = live.UID
	}
	mayBeDeleted := issued.secretUID != "" && (live == nil || live.UID != issued.secretUID)
	if mayBeDeleted || !time.Now().Before(issued.renewalTime) {
		secret, err := r.readSecret(ctx, key)
		if err != nil {
			return certificate.Set{}, err
		}
		storedSet := certificate.FromSecretData(secret.Data)
		// A deletion during a reconcile is repaired with the previous CA, which must not be reused.
		if mayBeDeleted && secret.UID != issued.secretUID && bytes.Equal(storedSet.Authority.Key, issued.set.Authority.Key) {
			storedSet = certificate.Set{}
		}
		if issued.set, issued.renewalTime, err = certificate.Renew(storedSet, request.ServiceName, request.Namespace, time.Now()); err != nil {
			return certificate.Set{}, err
		}
		issued.secretUID = secret.UID
	}
	setEntry(&r.secrets.certificates, request, issued)
	return issued.set, nil
}

// getTimeUntilRenewal returns the time until the next certificate renewal, or 0 if there is no certificate.
func (r *InstanceReconciler) getTimeUntilRenewal() (shortest time.Duration) {
	for _, issued := range r.secrets.certificates {
		// An overdue certificate is one that the component no longer requests.
		if remaining := time.Until(issued.renewalTime); remaining > -time.Hour && (shortest == 0 || remaining < shortest) {
			shortest = max(remaining, time.Second)
		}
	}
	return shortest
}

// getGeneratedKeys returns a value for each key of request: the one in the Secret, else the last known one, else a new one.
func (r *InstanceReconciler) getGeneratedKeys(ctx context.Context, request render.KeyRequest) (generatedKeys, error) {
	key := types.NamespacedName{Namespace: request.Namespace, Name: request.SecretName}
	live, err := r.getComponentSecret(ctx, key)
	if err != nil {
		return generatedKeys{}, err
	}
	known := r.secrets.generatedKeys[key]
	isCurrent := live != nil && live.ResourceVersion == known.resourceVersion
	for _, name := range request.Keys {
		isCurrent = isCurrent && known.data[name] != nil
	}
	if !isCurrent {
		secret, err := r.readSecret(ctx, key)
		if err != nil {
			return generatedKeys{}, err
		}
		known.resourceVersion = secret.ResourceVersion
		for name := range known.data {
			if len(secret.Data[name]) > 0 {
				known.data[name] = secret.Data[name]
			}
		}
		for _, name := range request.Keys {
			if len(secret.Data[name]) > 0 {
				setEntry(&known.data, name, secret.Data[name])
			} else if known.data[name] == nil {
				setEntry(&known.data, name, certificate.GenerateSymmetricKey())
			}
		}
		setEntry(&r.secrets.generatedKeys, key, known)
	}
	data := map[string][]byte{}
	for _, name := range request.Keys {
		data[name] = known.data[name]
	}
	return generatedKeys{data: data, resourceVersion: known.resourceVersion}, nil
}

// getSecretDigest returns a digest of the data of an admin's Secret, which is empty until it exists. A deleted Secret
// retains its digest, because a rollout would replace running pods with pods that cannot start.
func (r *InstanceReconciler) getSecretDigest(ctx context.Context, key types.NamespacedName) (secretDigest, error) {
	watch, err := r.cache.Watch(ctx, cache.Query{
		Resource: getCoreResource("secrets"), Namespace: key.Namespace, FieldSelector: cache.NewNameSelector(key.Name),
	})
	if err != nil {
		return secretDigest{}, err
	}
	live, known := watch.GetCached(key.Namespace, key.Name), r.secrets.digests[key]
	if live == nil {
		return secretDigest{digest: known.digest}, nil
	}
	if live.ResourceVersion == known.resourceVersion {
		return known, nil
	}
	secret, err := r.readSecret(ctx, key)
	if err != nil || secret.UID == "" {
		return secretDigest{digest: known.digest}, err
	}
	data, err := json.Marshal(secret.Data)
	if err != nil {
		return secretDigest{}, fmt.Errorf("encoding the data of Secret %s: %w", key, err)
	}
	// The key is the Secret's random UID, so a user who can read only the workload cannot test guesses of a password.
	hash := hmac.New(sha256.New, []byte(secret.UID))
	hash.Write(data)
	known = secretDigest{
		digest: hex.EncodeToString(hash.Sum(nil)), resourceVersion: secret.ResourceVersion, keys: slices.Collect(maps.Keys(secret.Data)),
	}
	setEntry(&r.secrets.digests, key, known)
	return known, nil
}
