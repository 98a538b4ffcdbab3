package operator

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	authentication "k8s.io/client-go/kubernetes/typed/authentication/v1"
	authorization "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// authCacheTTL is how long a successful review of a token and a path is cached.
const authCacheTTL = time.Minute

// authFilter accepts a request if the API server authenticates its bearer token and authorizes a get of its path.
//
// controller-runtime's pkg/metrics/filters does the same, but links gRPC and OpenTelemetry. Measured with v0.25.3, it raises the
// operator's steady-state resident memory from 48 MiB to 63 MiB, and the unstripped binary from 73 MiB to 93 MiB.
type authFilter struct {
	tokenReviews    authentication.TokenReviewInterface
	accessReviews   authorization.SubjectAccessReviewInterface
	authorizedCache *cache.Expiring
}

// newAuthFilter is a FilterProvider for the metrics server.
func newAuthFilter(config *rest.Config, httpClient *http.Client) (metricsserver.Filter, error) {
	authenticator, authenticatorErr := authentication.NewForConfigAndClient(config, httpClient)
	authorizer, authorizerErr := authorization.NewForConfigAndClient(config, httpClient)
	if err := errors.Join(authenticatorErr, authorizerErr); err != nil {
		return nil, fmt.Errorf("creating the clients of the metrics filter: %w", err)
	}
	return authFilter{authenticator.TokenReviews(), authorizer.SubjectAccessReviews(), cache.NewExpiring()}.wrapHandler, nil
}

func (f authFilter) wrapHandler(log logr.Logger, handler http.Handler) (http.Handler, error) {
	return http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		statusCode, err := f.authorizeRequest(request)
		if err != nil {
			log.Error(err, "Failed to authorize a metrics request", "path", request.URL.Path)
		}
		if statusCode != http.StatusOK {
			http.Error(response, http.StatusText(statusCode), statusCode)
			return
		}
		handler.ServeHTTP(response, request)
	}), nil
}

// authorizeRequest returns http.StatusOK if request is authorized, and the status code of the rejection otherwise.
func (f authFilter) authorizeRequest(request *http.Request) (int, error) {
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return http.StatusUnauthorized, nil
	}
	cacheKey := struct {
		tokenDigest [sha256.Size]byte
		path        string
	}{sha256.Sum256([]byte(token)), request.URL.Path}
	if _, isCached := f.authorizedCache.Get(cacheKey); isCached {
		return http.StatusOK, nil
	}
	statusCode, err := f.reviewToken(request.Context(), token, cacheKey.path)
	if statusCode == http.StatusOK {
		f.authorizedCache.Set(cacheKey, nil, authCacheTTL)
	}
	return statusCode, err
}

func (f authFilter) reviewToken(ctx context.Context, token, path string) (int, error) {
	tokenSpec := authenticationv1.TokenReviewSpec{Token: token}
	tokenReview, err := f.tokenReviews.Create(ctx, &authenticationv1.TokenReview{Spec: tokenSpec}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, fmt.Errorf("creating a TokenReview: %w", err)
	}
	if !tokenReview.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	user := tokenReview.Status.User
	accessSpec := authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Verb: "get", Path: path},
	}
	for name, values := range user.Extra { // OpenShift stores a token's scopes in Extra.
		accessSpec.Extra[name] = authorizationv1.ExtraValue(values)
	}
	accessReview, err := f.accessReviews.Create(ctx, &authorizationv1.SubjectAccessReview{Spec: accessSpec}, metav1.CreateOptions{})
	if err != nil {
		return http.StatusInternalServerError, fmt.Errorf("creating a SubjectAccessReview for user %q: %w", user.Username, err)
	}
	if !accessReview.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}
