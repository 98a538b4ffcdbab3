// Package object defines the rendered object, which package render produces and package deploy applies.
package object

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	// FieldManager is the field manager of Dais's server-side apply requests.
	FieldManager = "dais"
	// ComponentLabel is the label whose value is the key of the object's component.
	ComponentLabel = "dais.dev/component"
	// PolicyAnnotation is the annotation that sets an object's Policy.
	PolicyAnnotation = "dais.dev/policy"
	// ServingCertificateAnnotation names the Service for which the annotated Secret needs a serving certificate.
	ServingCertificateAnnotation = "dais.dev/serving-certificate-for"
	// PinPrefix is the prefix of annotations whose values are immutable once they are set on a live object.
	PinPrefix = "pinned.dais.dev/"
)

// Ref identifies an object independently of its API version.
type Ref struct {
	schema.GroupKind
	Namespace, Name string
}

func (r Ref) String() string {
	if r.Namespace == "" {
		return r.Kind + " " + r.Name
	}
	return fmt.Sprintf("%s %s/%s", r.Kind, r.Namespace, r.Name)
}

// NewRef returns the Ref of manifest.
func NewRef(manifest *unstructured.Unstructured) Ref {
	return Ref{GroupKind: manifest.GroupVersionKind().GroupKind(), Namespace: manifest.GetNamespace(), Name: manifest.GetName()}
}

// Policy determines which lifecycle operations Dais performs on an object.
type Policy string

const (
	// PolicyOwn updates the object and deletes it with its component.
	PolicyOwn Policy = ""
	// PolicyKeep updates the object, but never sets an owner reference or deletes it, because it stores or defines user data.
	PolicyKeep Policy = "Keep"
	// PolicySeed creates the object once, and never updates, deletes or recreates it.
	PolicySeed Policy = "Seed"
	// PolicyCreateIfMissing creates the object whenever it is missing. The object belongs to no component.
	PolicyCreateIfMissing Policy = "Share"
)

// Object is a rendered object. Reconciles share it, so callers must copy Content before they modify it.
type Object struct {
	Ref
	// Content is the manifest. If LoadSchema is set, each version's openAPIV3Schema may be a reference string.
	Content *unstructured.Unstructured
	// LoadSchema returns the JSON of the schema that a reference in Content identifies. It is nil if Content is complete.
	LoadSchema func(reference string) ([]byte, error)
	// Digest changes whenever the complete manifest changes.
	Digest string
	Stage  Stage
	Policy Policy
	// PerProject marks an object in a project namespace. It never overwrites a user's object of the same name.
	PerProject bool
}

// New returns an Object whose Content is fields.
func New(fields Fields) Object {
	content := &unstructured.Unstructured{Object: fields}
	return Object{Ref: NewRef(content), Content: content}
}

// WithContent returns a copy of o whose complete manifest is content.
func (o Object) WithContent(content *unstructured.Unstructured) Object {
	o.Content, o.LoadSchema = content, nil
	return o
}

// GetManifests returns the Content of each object.
func GetManifests(objects []Object) []*unstructured.Unstructured {
	manifests := make([]*unstructured.Unstructured, len(objects))
	for i, o := range objects {
		manifests[i] = o.Content
	}
	return manifests
}

// ComputeDigest returns the first 80 bits of the SHA-256 hash of parts, in hexadecimal.
func ComputeDigest[T string | []byte](parts ...T) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write([]byte(part))
		hash.Write([]byte{0})
	}
	return hex.EncodeToString(hash.Sum(nil)[:10])
}
