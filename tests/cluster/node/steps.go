//go:build linux

package node

import "strings"

// stepMode specifies how the command of a bootStep runs.
type stepMode int

const (
	modeOnce stepMode = iota
	modeRetry
	modeDaemon
)

type bootStep struct {
	mode stepMode
	argv []string
}

func (m stepMode) newStep(command string) bootStep {
	return bootStep{mode: m, argv: strings.Fields(command)}
}

// bootSteps are the commands that start a cluster in empty namespaces, in order.
var bootSteps = []bootStep{
	modeOnce.newStep(`ip -batch etc/network.ip`),
	// Both sysctls are scoped to the network namespace.
	modeOnce.newStep(`sysctl --write net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1`),
	modeDaemon.newStep(`containerd --config=etc/containerd.toml`),
	modeDaemon.newStep(`etcd --data-dir=etcd --unsafe-no-fsync
		--listen-client-urls=http://127.0.0.1:2379 --advertise-client-urls=http://127.0.0.1:2379`),
	modeOnce.newStep(`kubeadm init phase certs all --config=etc/kubeadm.yaml`),
	modeOnce.newStep(`kubeadm init phase kubeconfig all --config=etc/kubeadm.yaml --kubeconfig-dir=` + stateMountPath),
	modeOnce.newStep(`kubectl config rename-context kubernetes-super-admin@kubernetes ` + hostname),

	// OwnerReferencesPermissionEnforcement is enabled in OpenShift, and disabled by default in Kubernetes.
	modeDaemon.newStep(`kube-apiserver --etcd-servers=http://127.0.0.1:2379
		--bind-address=` + nodeAddress + ` --advertise-address=` + nodeAddress + ` --service-cluster-ip-range=10.96.0.0/16
		--authorization-mode=Node,RBAC --enable-admission-plugins=NodeRestriction,OwnerReferencesPermissionEnforcement
		--client-ca-file=pki/ca.crt --tls-cert-file=pki/apiserver.crt --tls-private-key-file=pki/apiserver.key
		--service-account-issuer=https://kubernetes.default.svc.cluster.local
		--service-account-key-file=pki/sa.pub --service-account-signing-key-file=pki/sa.key
		--kubelet-client-certificate=pki/apiserver-kubelet-client.crt --kubelet-client-key=pki/apiserver-kubelet-client.key
		--kubelet-preferred-address-types=InternalIP
		--proxy-client-cert-file=pki/front-proxy-client.crt --proxy-client-key-file=pki/front-proxy-client.key
		--requestheader-client-ca-file=pki/front-proxy-ca.crt --requestheader-allowed-names=front-proxy-client
		--requestheader-username-headers=X-Remote-User --requestheader-group-headers=X-Remote-Group
		--requestheader-extra-headers-prefix=X-Remote-Extra-`),
	modeRetry.newStep(`kubectl get --raw=/readyz`),

	// Without leader election and with a long grace period, the control plane tolerates CPU starvation.
	modeDaemon.newStep(`kube-controller-manager --kubeconfig=controller-manager.conf --secure-port=0
		--leader-elect=false --node-monitor-grace-period=10m --kube-api-qps=200 --kube-api-burst=400
		--use-service-account-credentials --service-account-private-key-file=pki/sa.key --root-ca-file=pki/ca.crt
		--flex-volume-plugin-dir=/run/flex`),
	modeDaemon.newStep(`kube-scheduler --kubeconfig=scheduler.conf --secure-port=0 --leader-elect=false`),
	modeDaemon.newStep(`kubelet --config=etc/kubelet.yaml --kubeconfig=kubelet.conf --node-ip=` + nodeAddress),
	// Zero values keep the kernel settings unchanged. The conntrack sysctls do not exist until the first rule loads the module.
	modeDaemon.newStep(`kube-proxy --kubeconfig=` + adminKubeconfig + ` --proxy-mode=iptables --cluster-cidr=10.244.0.0/24
		--conntrack-max-per-core=0 --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0 --oom-score-adj=0`),
	modeDaemon.newStep(`coredns -conf etc/Corefile`),

	modeOnce.newStep(`kubectl create --validate=false --filename=etc/objects`),
	modeRetry.newStep(`kubectl wait node/` + hostname + ` --for=condition=Ready`),
	modeRetry.newStep(`kubectl get serviceaccount/default`),
}
