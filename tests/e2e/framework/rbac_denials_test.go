package framework

import "testing"

func TestRBACDenialPattern(t *testing.T) {
	for line, expected := range map[string]bool{
		`pods is forbidden: User "system:serviceaccount:a:b" cannot list resource "pods"`:                   true,
		`{"error":"pods is forbidden: User \"system:serviceaccount:a:b\" cannot list resource \"pods\""}`:   true,
		`jobs.batch "j" is forbidden: cannot set blockOwnerDeletion if an ownerReference refers to`:         true,
		`user "system:serviceaccount:a:b" (groups=[]) is attempting to grant RBAC permissions not held`:     true,
		`pods "p" is forbidden: unable to create new content in namespace a because it is being terminated`: false,
		`cannot set blockOwnerDeletion in this case because cannot find RESTMapping`:                        false,
		`pods "p" is forbidden: exceeded quota: small`:                                                      false,
	} {
		if actual := rbacDenialPattern.MatchString(line); actual != expected {
			t.Errorf("rbacDenialPattern.MatchString(%q) = %t, expected %t", line, actual, expected)
		}
	}
}
