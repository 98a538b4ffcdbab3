//go:build linux

package node

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestComputeCgroups(t *testing.T) {
	for name, test := range map[string]struct {
		procCgroupContent string
		expected          cgroupSet
	}{
		"v2: below the root, because the caller's cgroup contains processes": {
			"0::/user.slice/session-1.scope\n",
			cgroupSet{{Hierarchy: "/sys/fs/cgroup", Directory: "/sys/fs/cgroup/node"}},
		},
		"v1: below the caller's cgroup, so that its limits apply": {
			"2:name=systemd:/\n1:cpu,cpuacct:/job\n0::/\n",
			cgroupSet{
				{Controllers: "name=systemd", Hierarchy: "/sys/fs/cgroup/systemd", Directory: "/sys/fs/cgroup/systemd/node"},
				{Controllers: "cpu,cpuacct", Hierarchy: "/sys/fs/cgroup/cpu,cpuacct", Directory: "/sys/fs/cgroup/cpu,cpuacct/job/node"},
				{Hierarchy: "/sys/fs/cgroup/unified", Directory: "/sys/fs/cgroup/unified/node"},
			},
		},
	} {
		NewWithT(t).Expect(computeCgroups(test.procCgroupContent, "node")).To(Equal(test.expected), name)
	}
}
