package certificate

import (
	"crypto/rand"
	"encoding/base64"
)

const symmetricKeyBytes = 32

// GenerateSymmetricKey returns 32 random bytes in padded URL-safe base64, which is also the format of a Fernet key.
func GenerateSymmetricKey() []byte {
	key := make([]byte, symmetricKeyBytes)
	rand.Read(key)
	return base64.URLEncoding.AppendEncode(nil, key)
}
