// Package certificate issues and renews serving certificates, each signed by a dedicated CA.
package certificate

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"time"
)

const (
	day = 24 * time.Hour
	// The CA outlives many serving certificates, so that a renewal does not change what clients trust.
	caLifetime      = 20 * 365 * day
	servingLifetime = 365 * day
	renewBefore     = 120 * day
	clockSkew       = time.Hour
	// Keys are RSA in PKCS #1, the only format that some webhook servers read.
	keyBits = 2048
)

// KeyPair is a certificate and its private key, in PEM.
type KeyPair struct{ Certificate, Key []byte }

// Set is a serving certificate and the CA that signed it.
type Set struct{ Authority, Serving KeyPair }

// ToSecretData returns the set as the data of a Secret.
func (s Set) ToSecretData() map[string][]byte {
	return map[string][]byte{
		"ca.crt": s.Authority.Certificate, "ca.key": s.Authority.Key,
		"tls.crt": s.Serving.Certificate, "tls.key": s.Serving.Key,
	}
}

// FromSecretData reads a set from the data of a Secret.
func FromSecretData(data map[string][]byte) Set {
	return Set{Authority: KeyPair{data["ca.crt"], data["ca.key"]}, Serving: KeyPair{data["tls.crt"], data["tls.key"]}}
}

// Renew returns a valid set for the Service, and its next renewal time. It reuses the parts of set that are still
// valid; set may be empty or corrupt.
func Renew(set Set, serviceName, namespace string, now time.Time) (Set, time.Time, error) {
	host := serviceName + "." + namespace + ".svc"
	authority, err := tls.X509KeyPair(set.Authority.Certificate, set.Authority.Key)
	if err != nil || !authority.Leaf.IsCA || authority.Leaf.NotAfter.Before(now.Add(renewBefore)) {
		set.Authority, authority, err = issueCertificate(&x509.Certificate{
			Subject:   pkix.Name{Organization: []string{"Dais"}, CommonName: "Dais CA"},
			NotBefore: now.Add(-clockSkew), NotAfter: now.Add(caLifetime),
			IsCA: true, BasicConstraintsValid: true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign,
		}, nil)
		if err != nil {
			return Set{}, time.Time{}, fmt.Errorf("issuing a CA for %s: %w", host, err)
		}
	}
	serving, err := tls.X509KeyPair(set.Serving.Certificate, set.Serving.Key)
	if err != nil || !isValidAt(serving.Leaf, authority.Leaf, host, now.Add(renewBefore)) {
		set.Serving, serving, err = issueCertificate(&x509.Certificate{
			Subject: pkix.Name{CommonName: serviceName}, NotBefore: now.Add(-clockSkew), NotAfter: now.Add(servingLifetime),
			DNSNames: []string{host, host + ".cluster.local", serviceName + "." + namespace, serviceName},
			KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		}, &authority)
		if err != nil {
			return Set{}, time.Time{}, fmt.Errorf("issuing a certificate for %s: %w", host, err)
		}
	}
	return set, serving.Leaf.NotAfter.Add(-renewBefore), nil
}

func isValidAt(serving, authority *x509.Certificate, host string, validationTime time.Time) bool {
	roots := x509.NewCertPool()
	roots.AddCert(authority)
	_, err := serving.Verify(x509.VerifyOptions{Roots: roots, DNSName: host, CurrentTime: validationTime})
	return err == nil
}

// issueCertificate generates a key and its certificate, signed by authority or, if that is nil, self-signed.
func issueCertificate(template *x509.Certificate, authority *tls.Certificate) (KeyPair, tls.Certificate, error) {
	key, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		return KeyPair{}, tls.Certificate{}, err
	}
	if authority == nil {
		authority = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	certificateDER, err := x509.CreateCertificate(rand.Reader, template, authority.Leaf, key.Public(), authority.PrivateKey)
	if err != nil {
		return KeyPair{}, tls.Certificate{}, err
	}
	keyPair := KeyPair{
		Certificate: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificateDER}),
		Key:         pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
	}
	parsed, err := tls.X509KeyPair(keyPair.Certificate, keyPair.Key)
	return keyPair, parsed, err
}
