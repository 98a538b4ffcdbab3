package render

import (
	"regexp"
	"strings"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/conditions"
)

// The names of the proxy's URL variables, which are also the keys of a proxy Secret.
const (
	HTTPProxyKey  = "HTTP_PROXY"
	HTTPSProxyKey = "HTTPS_PROXY"
)

// credentialsPattern matches a URL up to its host. url.Parse would reject a password with an unescaped "/" or "#".
var credentialsPattern = regexp.MustCompile(`(?s)^([a-zA-Z][-+.a-zA-Z0-9]*://)?.*@`)

func hasCredentials(url string) bool { return strings.Contains(url, "@") }

func redactURL(url string) string { return credentialsPattern.ReplaceAllString(url, "${1}redacted@") }

// GetProxySecretName returns the name of the Secret through which a component's pods receive inline URLs with credentials.
func GetProxySecretName(key string) string { return "dais-" + key + "-proxy" }

// RedactProxy returns a copy of proxy, which may be nil, in which "redacted" replaces the credentials of each URL.
func RedactProxy(proxy *commonv1.Proxy) *commonv1.Proxy {
	if proxy == nil {
		return nil
	}
	redacted := *proxy
	redacted.HTTPProxy, redacted.HTTPSProxy = redactURL(proxy.HTTPProxy), redactURL(proxy.HTTPSProxy)
	return &redacted
}

// RestoreProxy replaces each redacted URL of proxy with the URL in original from which it was derived. isComplete is false
// if a redacted URL has no match.
func RestoreProxy(proxy, original commonv1.Proxy) (restored commonv1.Proxy, isComplete bool) {
	isComplete = true
	restoreURL := func(url, originalURL string) string {
		switch {
		case !hasCredentials(url) || url != redactURL(url):
			return url
		case url == redactURL(originalURL):
			return originalURL
		default:
			isComplete = false
			return url
		}
	}
	proxy.HTTPProxy, proxy.HTTPSProxy = restoreURL(proxy.HTTPProxy, original.HTTPProxy), restoreURL(proxy.HTTPSProxy, original.HTTPSProxy)
	return proxy, isComplete
}

// resolveProxy returns the effective proxy with its credentials.
func resolveProxy(platform *commonv1.Platform, info ClusterInfo) (commonv1.Proxy, error) {
	if platform.Proxy == nil {
		return info.DefaultProxy, nil
	}
	proxy, isComplete := RestoreProxy(*platform.Proxy, info.UnredactedProxy)
	switch {
	case proxy.SecretName != "" && (proxy.HTTPProxy != "" || proxy.HTTPSProxy != ""):
		return proxy, newInvalidSpecErrorf("spec.proxy: secretName cannot be combined with httpProxy or httpsProxy; move the URLs to the Secret")
	case !isComplete:
		return proxy, conditions.NewStatusErrorf(conditions.ObjectMissing,
			"spec.proxy: the credentials of a URL are redacted, and no DataScienceCluster has that URL; use spec.proxy.secretName")
	default:
		return proxy, nil
	}
}
