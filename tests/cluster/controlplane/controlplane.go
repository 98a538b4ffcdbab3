// Package controlplane runs a real etcd, kube-apiserver and kube-controller-manager on loopback, without root or
// containers. Only the kubelet is simulated.
//
// It replaces envtest, which has no garbage collector or workload controllers, and whose processes keep running
// after a test is killed.
package controlplane

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/dais-platform/dais/tests/cluster/process"
	"github.com/dais-platform/dais/tests/cluster/programs"
)

// startTimeout is long because it only limits a failing start, and test machines are often overloaded.
const startTimeout = 5 * time.Minute

// Options configure a control plane. The zero value is an empty cluster.
type Options struct {
	// Install lists objects to apply before the garbage collector starts, which discovers new CRDs only every 30 seconds.
	Install []*unstructured.Unstructured
	// Audit enables the auditLog log, which ListRequests reads.
	Audit bool
	// Webhooks enables admission webhooks. No Service has endpoints, so a webhook call fails without opening a connection.
	Webhooks bool
	// Throttled keeps the default rate limit of kube-controller-manager, 20 requests per second per controller.
	Throttled bool
	// Dir is the directory for data and logs, which Stop retains. The default is a temporary directory, which Stop deletes.
	Dir string
}

// ControlPlane is a running cluster.
type ControlPlane struct {
	// Config authenticates as AdminUser, with no client-side rate limit.
	Config *rest.Config
	// Kubeconfig is the path of a file that contains Config.
	Kubeconfig string
	// Kubectl is the path of a kubectl of the cluster's version.
	Kubectl string
	// Dir is the directory for data and logs.
	Dir string
	// Kubelet controls the status of pods.
	Kubelet *Kubelet

	binDirectory  string
	clientset     kubernetes.Interface
	apiServerArgs []string
	apiServer     *process.Process
	auditLog      auditLog
	cleanups      []func()
}

// Start returns once Options.Install is applied and the controllers are running. ctx limits only the startup.
// The cluster runs until Stop, or until this process exits for any reason.
func Start(ctx context.Context, options Options) (*ControlPlane, error) {
	binDirectory, err := programs.InstallKubernetes(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()

	cp := &ControlPlane{binDirectory: binDirectory, Kubectl: filepath.Join(binDirectory, "kubectl"), Dir: options.Dir}
	if err := cp.startComponents(ctx, options); err != nil {
		cp.Stop()
		return nil, fmt.Errorf("starting the control plane: %w", err)
	}
	return cp, nil
}

func (cp *ControlPlane) startComponents(ctx context.Context, options Options) error {
	if err := cp.createDataDirectory(); err != nil {
		return err
	}
	ports, err := process.FindFreePorts(3)
	if err != nil {
		return err
	}
	etcdPort, etcdPeerPort, apiServerPort := ports[0], ports[1], ports[2]
	configs, err := cp.writeCredentials(apiServerPort)
	if err != nil {
		return err
	}
	if err := os.WriteFile(cp.getPath(auditPolicyFile), []byte(auditPolicy), 0o600); err != nil {
		return err
	}
	cp.Config, cp.Kubeconfig = configs[AdminUser], cp.getKubeconfigPath(AdminUser)
	if cp.clientset, err = kubernetes.NewForConfig(cp.Config); err != nil {
		return err
	}

	if _, err := cp.runServer("etcd", cp.buildEtcdFlags(etcdPort, etcdPeerPort)); err != nil {
		return err
	}
	cp.apiServerArgs = cp.buildAPIServerFlags(apiServerPort, etcdPort, options)
	if err := cp.StartAPIServer(ctx); err != nil {
		return err
	}
	if err := ApplyObjects(ctx, cp.Config, options.Install...); err != nil {
		return err
	}
	if cp.Kubelet, err = startKubelet(ctx, configs[kubeletUser]); err != nil {
		return err
	}
	cp.cleanups = append(cp.cleanups, cp.Kubelet.stopControllers)
	return cp.startControllers(ctx, options)
}

// Stop kills every process of the cluster. It is safe to call twice.
func (cp *ControlPlane) Stop() {
	for _, cleanup := range slices.Backward(cp.cleanups) {
		cleanup()
	}
	cp.cleanups = nil
}

// KillAPIServer sends SIGKILL to the API server to simulate a crash. StartAPIServer restarts it.
func (cp *ControlPlane) KillAPIServer() { cp.apiServer.Kill() }

// StartAPIServer starts the API server, always with the same port and data, and waits until it is ready.
func (cp *ControlPlane) StartAPIServer(ctx context.Context) (err error) {
	if cp.apiServer != nil && cp.apiServer.Err() == nil {
		return fmt.Errorf("starting kube-apiserver: already running with PID %d", cp.apiServer.GetPID())
	}
	if cp.apiServer, err = cp.runServer("kube-apiserver", cp.apiServerArgs); err != nil {
		return err
	}
	return cp.apiServer.WaitUntilReady(ctx, cp.newHTTPProbe("/readyz"))
}

// RestartAPIServer kills the API server and starts it again.
func (cp *ControlPlane) RestartAPIServer(ctx context.Context) error {
	cp.KillAPIServer()
	return cp.StartAPIServer(ctx)
}

func (cp *ControlPlane) startControllers(ctx context.Context, options Options) error {
	controllerManager, err := cp.runServer("kube-controller-manager", cp.buildControllerManagerFlags(options))
	if err != nil {
		return err
	}
	// It listens on no port, so the readiness probe is the default ServiceAccount that it creates.
	return controllerManager.WaitUntilReady(ctx, cp.newHTTPProbe("/api/v1/namespaces/default/serviceaccounts/default"))
}

func (cp *ControlPlane) newHTTPProbe(path string) func(context.Context) error {
	return func(ctx context.Context) error {
		return cp.clientset.Discovery().RESTClient().Get().AbsPath(path).MaxRetries(0).Do(ctx).Error()
	}
}

func (cp *ControlPlane) runServer(program string, args []string) (*process.Process, error) {
	return cp.RunProcess(process.Command{Path: filepath.Join(cp.binDirectory, program), Args: args, Log: cp.getPath(program + ".log")})
}

// RunProcess starts a process that Stop kills. Stop uses SIGKILL because the data is disposable, and a graceful
// shutdown of the API server waits for open watches.
func (cp *ControlPlane) RunProcess(command process.Command) (*process.Process, error) {
	childProcess, err := command.Start()
	if err == nil {
		cp.cleanups = append(cp.cleanups, childProcess.Kill)
	}
	return childProcess, err
}

func (cp *ControlPlane) createDataDirectory() (err error) {
	if cp.Dir != "" {
		return os.MkdirAll(cp.Dir, 0o700)
	}
	if cp.Dir, err = os.MkdirTemp("", "dais-controlplane-"); err == nil {
		cp.cleanups = append(cp.cleanups, func() { _ = os.RemoveAll(cp.Dir) })
	}
	return err
}

func (cp *ControlPlane) getPath(fileName string) string { return filepath.Join(cp.Dir, fileName) }
