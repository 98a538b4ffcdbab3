package release

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/distribution/reference"
	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/dais-platform/dais/internal/components"
)

const lookupTimeout = time.Minute

var errImageNotFound = errors.New("is not in its registry")

// PinRelatedImages returns a copy of the release that references each related image by digest.
// The error lists every image that could not be resolved.
func (r Release) PinRelatedImages(ctx context.Context) (Release, error) {
	variables := slices.Sorted(maps.Keys(r.RelatedImages))
	images, errs := make([]string, len(variables)), make([]error, len(variables))
	var lookups sync.WaitGroup
	for i, variable := range variables {
		lookups.Go(func() { images[i], errs[i] = r.pinImage(ctx, r.RelatedImages[variable]) })
	}
	lookups.Wait()
	if err := errors.Join(errs...); err != nil {
		return Release{}, err
	}
	r.RelatedImages = components.RelatedImages{}
	for i, variable := range variables {
		r.RelatedImages[variable] = images[i]
	}
	return r, nil
}

// pinImage returns the digest reference of image. With AllowUnpinned, a failed lookup returns image unchanged,
// unless the registry reports that the image does not exist.
func (r Release) pinImage(ctx context.Context, image string) (string, error) {
	named, err := reference.ParseNormalizedNamed(image)
	if err != nil {
		return "", fmt.Errorf("parsing image reference %q: %w", image, err)
	}
	if _, hasDigest := named.(reference.Digested); hasDigest {
		return image, nil
	}
	lookupCtx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	descriptor, err := crane.Head(image, crane.WithContext(lookupCtx))
	switch {
	case err == nil:
		// The tag is omitted, because OpenShift's mirroring tools reject a reference with both a tag and a digest.
		return named.Name() + "@" + descriptor.Digest.String(), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case isNotFound(err):
		return "", fmt.Errorf("%s %w", image, errImageNotFound)
	case r.AllowUnpinned:
		log.Printf("Warning: %s is referenced by tag, because resolving its digest failed: %v", image, err)
		return image, nil
	default:
		return "", fmt.Errorf("resolving the digest of %s: %w; to reference it by tag, run make with ALLOW_UNPINNED=true", image, err)
	}
}

func isNotFound(err error) bool {
	transportErr, ok := errors.AsType[*transport.Error](err)
	return ok && transportErr.StatusCode == http.StatusNotFound
}
