package framework

import (
	"context"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ReservedNodeKey is the key of the label and of the taint that specs add to a node. The label's value is "true".
const ReservedNodeKey = "e2e.dais.dev/reserved"

// LabelNode adds the label ReservedNodeKey to an untainted node until the end of the spec, and returns the node's name.
func LabelNode(ctx context.Context) string {
	GinkgoHelper()
	var nodes corev1.NodeList
	Expect(AdminClient.List(ctx, &nodes)).To(Succeed())
	nodeIndex := slices.IndexFunc(nodes.Items, func(node corev1.Node) bool { return len(node.Spec.Taints) == 0 })
	Expect(nodeIndex).NotTo(Equal(-1), "every node has a taint")
	nodeName := nodes.Items[nodeIndex].Name
	DeferCleanup(func(ctx context.Context) {
		updateNode(ctx, nodeName, func(node *corev1.Node) { delete(node.Labels, ReservedNodeKey) })
	})
	updateNode(ctx, nodeName, func(node *corev1.Node) { node.Labels[ReservedNodeKey] = "true" })
	return nodeName
}

// RunWithNodeTaint calls body while the node nodeName has a NoSchedule taint with ReservedNodeKey.
func RunWithNodeTaint(ctx context.Context, nodeName string, body func()) {
	GinkgoHelper()
	taint := corev1.Taint{Key: ReservedNodeKey, Effect: corev1.TaintEffectNoSchedule}
	defer updateNode(context.WithoutCancel(ctx), nodeName, func(node *corev1.Node) {
		node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.MatchTaint(&taint) })
	})
	updateNode(ctx, nodeName, func(node *corev1.Node) { node.Spec.Taints = append(node.Spec.Taints, taint) })
	body()
}

func updateNode(ctx context.Context, nodeName string, mutate func(*corev1.Node)) {
	GinkgoHelper()
	updateObject(ctx, client.ObjectKey{Name: nodeName}, mutate)
}
