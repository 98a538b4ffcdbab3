package crd

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/pager"

	"github.com/dais-platform/dais/pkg/apierror"
	"github.com/dais-platform/dais/pkg/deploy/cache"
	"github.com/dais-platform/dais/pkg/object"
)

const (
	maxConcurrentRewrites = 16
	// rejectionRetryInterval spaces the retries of rejected objects, whose correction no watch reports.
	rejectionRetryInterval = 10 * time.Second
)

var patchOptions = metav1.PatchOptions{FieldManager: object.FieldManager}

// MigrationProgress is the state of one CRD's migration. It is zero while the API server still uses the old storage version.
type MigrationProgress struct {
	Completed bool
	// Rejections describes each object whose rewrite was rejected, in sorted order. They are retried at RetryTime.
	Rejections []string
	RetryTime  time.Time
}

// Migrator migrates stored objects. It remembers which objects remain, so that one failure does not restart a migration.
// The zero value is ready for use.
type Migrator struct {
	migrations map[migrationKey]*migration
}

type migrationKey struct {
	crdName    string
	generation int64
}

type migration struct {
	// remaining holds the last error, if any, of each object that is not yet rewritten.
	remaining map[object.Ref]error
	retryTime time.Time
}

// MigrateStorage rewrites the CRD's objects in its storage version. Once all are rewritten it trims status.storedVersions, so
// that a later release can drop the old version.
func (m *Migrator) MigrateStorage(
	ctx context.Context, client *cache.Cache, desired object.Object, generation int64,
) (MigrationProgress, error) {
	info, key := object.DescribeCRD(desired.Content), migrationKey{desired.Name, generation}
	if m.migrations[key] == nil {
		started, err := startMigration(ctx, client, info)
		if started == nil {
			return MigrationProgress{}, err
		}
		if m.migrations == nil {
			m.migrations = map[migrationKey]*migration{}
		}
		m.migrations[key] = started
	}
	progress, err := m.migrations[key].rewriteObjects(ctx, client.Metadata.Resource(info.Served))
	if err != nil || len(progress.Rejections) > 0 {
		return progress, err
	}
	// The test operation fails if the storage version has changed again.
	patch := fmt.Appendf(nil,
		`[{"op":"test","path":"/metadata/generation","value":%d},{"op":"replace","path":"/status/storedVersions","value":[%q]}]`,
		generation, info.Stored.Version)
	_, err = client.Metadata.Resource(cache.CRDs).Patch(ctx, desired.Name, types.JSONPatchType, patch, patchOptions, "status")
	if err != nil {
		return MigrationProgress{}, err
	}
	delete(m.migrations, key)
	return MigrationProgress{Completed: true}, nil
}

// startMigration lists the objects to rewrite. It returns nil until discovery shows that the API server uses the storage version.
func startMigration(ctx context.Context, client *cache.Cache, info object.CRDInfo) (*migration, error) {
	apiResources, err := client.DiscoverResources(ctx, info.Served.GroupVersion())
	expectedHash := computeStorageVersionHash(info.Stored)
	if !slices.ContainsFunc(apiResources, func(resource metav1.APIResource) bool { return resource.StorageVersionHash == expectedHash }) {
		return nil, err
	}
	remaining := map[object.Ref]error{}
	err = pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return client.Metadata.Resource(info.Served).List(ctx, options)
	}).EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		obj := item.(metav1.Object)
		remaining[object.Ref{GroupKind: info.Stored.GroupKind(), Namespace: obj.GetNamespace(), Name: obj.GetName()}] = nil
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &migration{remaining: remaining}, nil
}

// rewriteObjects rewrites the remaining objects, unless their retry is not yet due. Its error is that of a failed request.
func (m *migration) rewriteObjects(ctx context.Context, client metadata.Getter) (MigrationProgress, error) {
	isRetryDue := !time.Now().Before(m.retryTime)
	if isRetryDue {
		var mutex sync.Mutex
		var group errgroup.Group
		group.SetLimit(maxConcurrentRewrites)
		for _, ref := range slices.Collect(maps.Keys(m.remaining)) {
			group.Go(func() error {
				// An empty patch changes no field, but the API server encodes and stores the object again.
				_, err := client.Namespace(ref.Namespace).Patch(ctx, ref.Name, types.MergePatchType, []byte("{}"), patchOptions)
				mutex.Lock()
				defer mutex.Unlock()
				switch {
				case err == nil, apierrors.IsNotFound(err):
					delete(m.remaining, ref)
				case apierrors.IsInvalid(err), apierror.FindAdmissionDenier(err) != "":
					m.remaining[ref] = err
				default:
					return fmt.Errorf("rewriting %s: %w", ref, err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return MigrationProgress{}, err
		}
		if len(m.remaining) > 0 {
			m.retryTime = time.Now().Add(rejectionRetryInterval)
		}
	}
	progress := MigrationProgress{RetryTime: m.retryTime}
	for ref, err := range m.remaining {
		progress.Rejections = append(progress.Rejections, fmt.Sprintf("%s (%s)", ref, err))
	}
	slices.Sort(progress.Rejections)
	return progress, nil
}

// computeStorageVersionHash returns the value by which discovery identifies a storage version.
func computeStorageVersionHash(gvk schema.GroupVersionKind) string {
	sum := sha256.Sum256([]byte(gvk.Group + "/" + gvk.Version + "/" + gvk.Kind))
	return base64.StdEncoding.EncodeToString(sum[:8])
}
