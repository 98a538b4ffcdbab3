package controlplane

import (
	"fmt"
	"strconv"
	"strings"
)

const loopbackAddress = "127.0.0.1"

// enabledControllers deliberately omits the endpoint controllers: see buildAPIServerFlags.
var enabledControllers = []string{
	"clusterrole-aggregation", "daemonset", "deployment", "garbagecollector", "job", "namespace",
	"pvc-protection", "replicaset", "resourcequota", "serviceaccount", "statefulset",
}

func (cp *ControlPlane) buildEtcdFlags(port, peerPort int) []string {
	clientURL, peerURL := formatLoopbackURL("http", port), formatLoopbackURL("http", peerPort)
	return []string{
		"--data-dir=" + cp.getPath("etcd"),
		"--listen-client-urls=" + clientURL,
		"--advertise-client-urls=" + clientURL,
		"--listen-peer-urls=" + peerURL,
		"--initial-advertise-peer-urls=" + peerURL,
		"--initial-cluster=default=" + peerURL,
		"--unsafe-no-fsync",
		"--log-level=error",
	}
}

func (cp *ControlPlane) buildAPIServerFlags(port, etcdPort int, options Options) []string {
	// No controller would remove the not-ready taint from the simulated node.
	disabledPlugins := "TaintNodesByCondition"
	if !options.Webhooks {
		disabledPlugins += ",MutatingAdmissionWebhook,ValidatingAdmissionWebhook"
	}
	flags := []string{
		"--etcd-servers=" + formatLoopbackURL("http", etcdPort),
		"--bind-address=" + loopbackAddress,
		"--advertise-address=" + loopbackAddress,
		"--secure-port=" + strconv.Itoa(port),
		"--tls-cert-file=" + cp.getPath(certificateFile),
		"--tls-private-key-file=" + cp.getPath(keyFile),
		"--token-auth-file=" + cp.getPath(tokensFile),
		"--authorization-mode=RBAC",
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file=" + cp.getPath(keyFile),
		"--service-account-signing-key-file=" + cp.getPath(keyFile),
		"--service-cluster-ip-range=10.96.0.0/16",
		"--allow-privileged",
		// As on OpenShift: setting an owner reference requires additional permissions.
		"--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
		"--disable-admission-plugins=" + disabledPlugins,
		// A Service's cluster IP may belong to a real host on the user's network. With these two flags, the API server resolves
		// webhooks and APIServices through endpoints, and none exist.
		"--enable-aggregator-routing",
		"--endpoint-reconciler-type=none",
	}
	if options.Audit {
		flags = append(flags,
			"--audit-policy-file="+cp.getPath(auditPolicyFile),
			"--audit-log-path="+cp.getPath(auditLogFile),
			"--audit-log-maxsize=100000", // In megabytes; prevents rotation while ListRequests reads the file.
		)
	}
	return flags
}

func (cp *ControlPlane) buildControllerManagerFlags(options Options) []string {
	flags := []string{
		"--kubeconfig=" + cp.getKubeconfigPath(controllerManagerUser),
		"--controllers=" + strings.Join(enabledControllers, ","),
		"--leader-elect=false",
		"--secure-port=0",
	}
	if !options.Throttled {
		flags = append(flags, "--kube-api-qps=1000", "--kube-api-burst=2000")
	}
	return flags
}

func formatLoopbackURL(scheme string, port int) string {
	return fmt.Sprintf("%s://%s:%d", scheme, loopbackAddress, port)
}
