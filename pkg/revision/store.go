package revision

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	// SecretType is the type of the Secrets that hold revisions.
	SecretType corev1.SecretType = "dais.dev/revision"

	idAnnotation = "dais.dev/revision"
	archiveKey   = "revision.zip"
)

var secrets = corev1.SchemeGroupVersion.WithResource("secrets")

// Store keeps one revision per component. It uses Secrets, because an admin's manifests or patches may contain credentials.
// Values that Dais reads from or generates for other Secrets are cluster state, and are never part of a revision.
type Store struct {
	Cache *cache.Cache
	// Namespace is the operator's namespace.
	Namespace string
}

// Save replaces the component's stored revision. The garbage collector deletes it with owner.
func (s Store) Save(ctx context.Context, revision Revision, owner metav1.OwnerReference) error {
	name := getSecretName(revision.Source.Key)
	archive, err := encodeArchive(revision)
	if err != nil {
		return fmt.Errorf("archiving revision %s: %w", revision.ID, err)
	}
	if len(archive) > corev1.MaxSecretSize {
		log.FromContext(ctx).Info("Not storing a revision that exceeds the size limit of a Secret", "bytes", len(archive))
		return nil
	}
	owner.Controller, owner.BlockOwnerDeletion = nil, nil
	body := mustMarshal(corev1.Secret{
		APIVersion: "v1", Kind: "Secret", Name: name, Type: SecretType, Data: map[string][]byte{archiveKey: archive},
		Annotations: map[string]string{idAnnotation: revision.ID}, OwnerReferences: []metav1.OwnerReference{owner},
	})
	options := metav1.PatchOptions{FieldManager: object.FieldManager, Force: new(true), FieldValidation: metav1.FieldValidationIgnore}
	if _, err := s.Cache.Metadata.Resource(secrets).Namespace(s.Namespace).Patch(ctx, name, types.ApplyPatchType, body, options); err != nil {
		return fmt.Errorf("storing revision %s in Secret %s/%s: %w", revision.ID, s.Namespace, name, err)
	}
	return nil
}

// Load returns the component's stored revision, or nil if that is not the revision with id.
func (s Store) Load(ctx context.Context, componentKey, id string) (*Revision, error) {
	var secret corev1.Secret
	name := getSecretName(componentKey)
	if err := s.Cache.GetTyped(ctx, secrets, s.Namespace, name, &secret); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading revision %s from Secret %s/%s: %w", id, s.Namespace, name, err)
	}
	if secret.Annotations[idAnnotation] != id {
		return nil, nil
	}
	revision, err := decodeArchive(secret.Data[archiveKey], componentKey)
	if err != nil {
		return nil, fmt.Errorf("decoding revision %s from Secret %s/%s: %w", id, s.Namespace, name, err)
	}
	revision.ID = id
	return &revision, nil
}

func getSecretName(componentKey string) string { return "dais-revision-" + componentKey }
