package framework

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// UserServiceAccount is the name of the ServiceAccount that represents a project's data scientist.
	UserServiceAccount = "data-scientist"
	// suiteProjectLabel identifies the namespaces that NewProject creates.
	suiteProjectLabel = "e2e.dais.dev/project"
	// PodSecurityLabel sets the Pod Security level that a namespace enforces.
	PodSecurityLabel = "pod-security.kubernetes.io/enforce"
)

// Project is a data scientist's namespace, under Pod Security "restricted".
type Project struct {
	Name string
	// Client and Config authenticate as UserServiceAccount, which has only the edit role in this namespace. Config.BearerToken
	// is its token.
	Client client.Client
	Config *rest.Config
}

// NewProject creates a project that is deleted at the end of the spec.
func NewProject(ctx context.Context) *Project {
	GinkgoHelper()
	namespace := &corev1.Namespace{GenerateName: "dais-e2e-", Labels: map[string]string{
		suiteProjectLabel: "true", "dais.dev/project": "true", PodSecurityLabel: "restricted",
	}}
	Expect(AdminClient.Create(ctx, namespace)).To(Succeed())
	project := &Project{Name: namespace.Name, Config: rest.AnonymousClientConfig(AdminConfig)}
	DeferCleanup(project.Delete)

	namespacedAdminClient := client.NewNamespacedClient(AdminClient, project.Name)
	serviceAccount, tokenRequest := &corev1.ServiceAccount{Name: UserServiceAccount}, &authenticationv1.TokenRequest{}
	Expect(namespacedAdminClient.Create(ctx, serviceAccount)).To(Succeed())
	Expect(namespacedAdminClient.SubResource("token").Create(ctx, serviceAccount, tokenRequest)).To(Succeed())
	Expect(namespacedAdminClient.Create(ctx, &rbacv1.RoleBinding{
		Name:     UserServiceAccount,
		RoleRef:  rbacv1.RoleRef{Kind: "ClusterRole", Name: "edit"},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: UserServiceAccount}},
	})).To(Succeed())

	project.Config.BearerToken = tokenRequest.Status.Token
	clientOptions := client.Options{Mapper: AdminClient.RESTMapper(), FieldValidation: metav1.FieldValidationStrict}
	userClient, err := client.New(project.Config, clientOptions)
	Expect(err).NotTo(HaveOccurred())
	project.Client = client.NewNamespacedClient(userClient, project.Name)

	// A successful Get confirms that the RoleBinding is effective and that the default ServiceAccount, which pods need, exists.
	Eventually(ctx, func() error {
		return project.Client.Get(ctx, client.ObjectKey{Name: "default"}, &corev1.ServiceAccount{})
	}).Should(Succeed())
	return project
}

// SetPodSecurityLevel sets the Pod Security level that the project enforces.
func (p *Project) SetPodSecurityLevel(ctx context.Context, level string) {
	GinkgoHelper()
	original := &corev1.Namespace{Name: p.Name}
	modified := original.DeepCopy()
	modified.Labels = map[string]string{PodSecurityLabel: level}
	Expect(AdminClient.Patch(ctx, modified, client.MergeFrom(original))).To(Succeed())
}

// Delete deletes the project, and its pods with a short grace period to free their resource requests. It does not wait for
// the namespace deletion to complete.
func (p *Project) Delete(ctx context.Context) {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(AdminClient.Delete(ctx, &corev1.Namespace{Name: p.Name}))).To(Succeed())
	Expect(AdminClient.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(p.Name), client.GracePeriodSeconds(1))).To(Succeed())
}

func listProjectNames(ctx context.Context) []string {
	var names []string
	for _, namespace := range ListMetadata(ctx, corev1.SchemeGroupVersion.WithKind("Namespace"), client.HasLabels{suiteProjectLabel}) {
		names = append(names, namespace.Name)
	}
	return names
}
