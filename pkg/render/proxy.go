package render

import (
	"cmp"
	"encoding/base64"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	commonv1 "github.com/dais-platform/dais/apis/common/v1"
	"github.com/dais-platform/dais/pkg/object"
)

// clusterNoProxy excludes in-cluster traffic from the proxy. The kubelet expands the API server's address.
const clusterNoProxy = "$(KUBERNETES_SERVICE_HOST),localhost,127.0.0.1,::1,kubernetes,kubernetes.default,.svc,.cluster.local"

// ProxyFromEnvironment reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY, or their lowercase forms.
func ProxyFromEnvironment(getenv func(string) string) commonv1.Proxy {
	getVariable := func(name string) string { return cmp.Or(getenv(name), getenv(strings.ToLower(name))) }
	return commonv1.Proxy{HTTPProxy: getVariable(HTTPProxyKey), HTTPSProxy: getVariable(HTTPSProxyKey), NoProxy: getVariable("NO_PROXY")}
}

// getEffectiveProxy returns the proxy of platform, or the operator's if platform has none.
func getEffectiveProxy(platform *commonv1.Platform, info ClusterInfo) commonv1.Proxy {
	if platform.Proxy != nil {
		return *platform.Proxy
	}
	return info.DefaultProxy
}

// getPublicProxyValues returns proxy as the values of environment variables. A URL with credentials is omitted.
func getPublicProxyValues(proxy commonv1.Proxy) commonv1.Proxy {
	if !isProxyEnabled(proxy) {
		return commonv1.Proxy{}
	}
	formatURL := func(url string) string {
		if hasCredentials(url) {
			return ""
		}
		return escapeVariableValue(url)
	}
	return commonv1.Proxy{
		HTTPProxy: formatURL(proxy.HTTPProxy), HTTPSProxy: formatURL(proxy.HTTPSProxy),
		NoProxy: strings.TrimPrefix(escapeVariableValue(proxy.NoProxy)+","+clusterNoProxy, ","),
	}
}

func isProxyEnabled(proxy commonv1.Proxy) bool {
	return proxy.HTTPProxy != "" || proxy.HTTPSProxy != "" || proxy.SecretName != ""
}

// escapeVariableValue prevents the kubelet from expanding $(NAME) in value.
func escapeVariableValue(value string) string { return strings.ReplaceAll(value, "$", "$$") }

// injectProxy sets the proxy variables, in uppercase and lowercase, on every container. It appends a Secret for URLs with credentials.
func injectProxy(objects []object.Object, key, namespace string, proxy commonv1.Proxy) []object.Object {
	if !isProxyEnabled(proxy) {
		return objects
	}
	secret := newCoreObject("Secret", namespace, GetProxySecretName(key))
	var variables []object.Fields
	addVariable := func(name, field string, value any) {
		variables = append(variables, object.Fields{"name": name, field: value}, object.Fields{"name": strings.ToLower(name), field: value})
	}
	for _, variable := range []struct{ name, url string }{{HTTPProxyKey, proxy.HTTPProxy}, {HTTPSProxyKey, proxy.HTTPSProxy}} {
		switch {
		case proxy.SecretName != "":
			selector := object.Fields{"name": proxy.SecretName, "key": variable.name, "optional": true}
			addVariable(variable.name, "valueFrom", object.Fields{"secretKeyRef": selector})
		case hasCredentials(variable.url):
			object.EnsureMap(secret.Content.Object, "data")[variable.name] = base64.StdEncoding.EncodeToString([]byte(variable.url))
			addVariable(variable.name, "valueFrom", object.Fields{"secretKeyRef": object.Fields{"name": secret.Name, "key": variable.name}})
		case variable.url != "":
			addVariable(variable.name, "value", escapeVariableValue(variable.url))
		}
	}
	addVariable("NO_PROXY", "value", getPublicProxyValues(proxy).NoProxy)

	for _, o := range objects {
		for _, container := range getContainers(getPodSpec(o)) {
			for _, variable := range variables {
				upsertByName(container, "env", runtime.DeepCopyJSON(variable))
			}
		}
	}
	if secret.Content.Object["data"] != nil {
		objects = append(objects, secret)
	}
	return objects
}
