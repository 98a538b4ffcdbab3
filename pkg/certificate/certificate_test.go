package certificate_test

import (
	"bytes"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/dais-platform/dais/pkg/certificate"
)

func TestRenewReusesValidKeyPairs(t *testing.T) {
	g := NewWithT(t)
	now := time.Now()
	set, renewalTime, err := certificate.Renew(certificate.Set{}, "hook", "apps", now)
	g.Expect(err).NotTo(HaveOccurred())
	corruptSet := set
	corruptSet.Serving.Key = []byte("invalid")

	for _, test := range []struct {
		name                            string
		input                           certificate.Set
		service                         string
		now                             time.Time
		expectSameCA, expectSameServing bool
	}{
		{"before the renewal time", set, "hook", renewalTime.Add(-time.Second), true, true},
		{"after the renewal time", set, "hook", renewalTime.Add(time.Second), true, false},
		{"for another Service", set, "other", now, true, false},
		{"with a corrupt key", corruptSet, "hook", now, true, false},
		{"when the CA expires", set, "hook", now.AddDate(20, 0, 0), false, false},
	} {
		renewed, nextRenewalTime, err := certificate.Renew(certificate.FromSecretData(test.input.ToSecretData()), test.service, "apps", test.now)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(bytes.Equal(renewed.Authority.Certificate, set.Authority.Certificate)).To(Equal(test.expectSameCA), test.name)
		g.Expect(bytes.Equal(renewed.Serving.Certificate, set.Serving.Certificate)).To(Equal(test.expectSameServing), test.name)
		g.Expect(nextRenewalTime).To(BeTemporally(">", test.now), test.name)
	}
}
