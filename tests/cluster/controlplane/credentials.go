package controlplane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"

	"github.com/dais-platform/dais/tests/cluster/process"
)

// AdminUser is the username that ControlPlane.Config authenticates as.
const AdminUser = "admin"

const (
	controllerManagerUser = "kube-controller-manager"
	kubeletUser           = "kubelet"

	certificateFile = "apiserver.crt"
	keyFile         = "apiserver.key"
	tokensFile      = "tokens.csv"

	// tokenLifetime is long enough for a demo that keeps running.
	tokenLifetime = 365 * 24 * time.Hour
)

// GetServiceAccountUsername returns the username that a ServiceAccount authenticates as.
func GetServiceAccountUsername(namespace, name string) string {
	return "system:serviceaccount:" + namespace + ":" + name
}

// NewServiceAccountConfig requests a token for an existing ServiceAccount, and returns a config that uses it.
func (cp *ControlPlane) NewServiceAccountConfig(ctx context.Context, namespace, name string) (*rest.Config, error) {
	request := &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(tokenLifetime.Seconds()))},
	}
	token, err := cp.clientset.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, name, request, metav1.CreateOptions{})
	if err != nil {
		return nil, fmt.Errorf("requesting a token for ServiceAccount %s/%s: %w", namespace, name, err)
	}
	config := rest.CopyConfig(cp.Config)
	config.BearerToken = token.Status.Token
	return config, nil
}

// RunAsServiceAccount is RunProcess with KUBECONFIG set to the credentials of a ServiceAccount, as a pod would have.
func (cp *ControlPlane) RunAsServiceAccount(
	ctx context.Context, namespace, name string, command process.Command,
) (*process.Process, error) {
	config, err := cp.NewServiceAccountConfig(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	kubeconfig := cp.getKubeconfigPath(namespace + "." + name)
	if err := WriteKubeconfig(config, kubeconfig); err != nil {
		return nil, err
	}
	command.Env = append(slices.Clip(command.Env), "KUBECONFIG="+kubeconfig)
	return cp.RunProcess(command)
}

// WriteKubeconfig writes the host, CA data and bearer token of config to path, with mode 0600.
func WriteKubeconfig(config *rest.Config, path string) error {
	const name = "dais-local"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: config.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, path)
}

// writeCredentials generates the serving certificate, and a token and a kubeconfig for each static user.
func (cp *ControlPlane) writeCredentials(port int) (map[string]*rest.Config, error) {
	certificate, key, err := cert.GenerateSelfSignedCertKey(loopbackAddress, nil, nil)
	if err != nil {
		return nil, err
	}
	configs := map[string]*rest.Config{}
	var tokens []byte
	for _, user := range []string{AdminUser, controllerManagerUser, kubeletUser} {
		config := &rest.Config{
			Host:        formatLoopbackURL("https", port),
			BearerToken: rand.Text(),
			CAData:      certificate,
			QPS:         -1,
		}
		if err := WriteKubeconfig(config, cp.getKubeconfigPath(user)); err != nil {
			return nil, err
		}
		configs[user] = config
		tokens = fmt.Appendf(tokens, "%s,%s,%[2]s,system:masters\n", config.BearerToken, user)
	}
	return configs, errors.Join(
		os.WriteFile(cp.getPath(certificateFile), certificate, 0o600),
		os.WriteFile(cp.getPath(keyFile), key, 0o600),
		os.WriteFile(cp.getPath(tokensFile), tokens, 0o600),
	)
}

func (cp *ControlPlane) getKubeconfigPath(user string) string {
	return cp.getPath(user + ".kubeconfig")
}
