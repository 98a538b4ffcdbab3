package framework

import (
	"context"
	"slices"
	"sync"

	. "github.com/onsi/ginkgo/v2"
)

// NeedsUpstream labels specs that need an image which cannot be built locally. `make e2e-local` skips them.
const NeedsUpstream = "needs-upstream"

// maxConcurrentVerifications keeps the workloads' resource requests within the capacity of a node with two CPUs.
const maxConcurrentVerifications = 4

// Component defines the e2e specs of one component.
type Component struct {
	Key string
	// Labels are added to all of the component's specs, in addition to Key.
	Labels []string
	// Description is the text of the spec that calls Verify.
	Description string
	// Verify runs a user workload on the component. It is called again after each reinstallation, concurrently with other
	// components and with any applications namespace, so it must not modify the DataScienceCluster.
	Verify func(context.Context, *Project)
	// DeclareSpecs declares additional specs. It is optional.
	DeclareSpecs func()
}

var registeredComponents []Component

func (c Component) getLabels() Labels { return append(Labels{c.Key}, c.Labels...) }

// DescribeComponent declares a component's specs. Each starts with the platform Ready.
func DescribeComponent(component Component) bool {
	registeredComponents = append(registeredComponents, component)
	return Describe(component.Key, Offset(1), component.getLabels(), func() {
		BeforeEach(EnsurePlatform)
		It(component.Description, func(ctx context.Context) { component.Verify(ctx, NewProject(ctx)) })
		if component.DeclareSpecs != nil {
			component.DeclareSpecs()
		}
	})
}

// DescribePlatform declares Serial specs that cover all selected components.
func DescribePlatform(labels Labels, declareSpecs func()) bool {
	return Describe("The platform", Offset(1), Serial, labels, func() {
		BeforeEach(func() {
			if len(listSelectedComponents()) == 0 {
				Skip("no component is selected: add a component key to ONLY")
			}
		})
		declareSpecs()
	})
}

// ListSelectedKeys returns the keys of the components that the label filter selects.
func ListSelectedKeys() []string {
	var keys []string
	for _, component := range listSelectedComponents() {
		keys = append(keys, component.Key)
	}
	return keys
}

// IsSelected reports whether the label filter selects the component with the given key.
func IsSelected(key string) bool { return slices.Contains(ListSelectedKeys(), key) }

// SkipUnlessSelected skips the current spec unless the component with the given key is selected.
func SkipUnlessSelected(key string) {
	GinkgoHelper()
	if !IsSelected(key) {
		Skip("the spec requires component " + key + ", which is not selected")
	}
}

func listSelectedComponents() []Component {
	var selectedComponents []Component
	for _, component := range registeredComponents {
		if component.getLabels().MatchesLabelFilter(GinkgoLabelFilter()) {
			selectedComponents = append(selectedComponents, component)
		}
	}
	return selectedComponents
}

// VerifyComponents calls Verify for every selected component, concurrently and each in a new project.
func VerifyComponents(ctx context.Context) {
	semaphore := make(chan struct{}, maxConcurrentVerifications)
	var verifications sync.WaitGroup
	for _, component := range listSelectedComponents() {
		verifications.Go(func() {
			defer GinkgoRecover()
			semaphore <- struct{}{}
			defer func() { <-semaphore }()
			By(component.Key + " " + component.Description)
			project := NewProject(ctx)
			component.Verify(ctx, project)
			project.Delete(ctx)
		})
	}
	verifications.Wait()
}
