// Package apierror classifies the API server's errors. Kubernetes has no status code for some of these classes, so
// this package matches its message text, and no other package has to.
package apierror

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var (
	authorizationPattern = regexp.MustCompile(` cannot |RBAC permissions`)
	denialPattern        = regexp.MustCompile(
		`(admission webhook "[^"]+"|\w*[pP]olicy '[^']+'(?: with binding '[^']*')?) denied (?:the )?request`)
	immutablePattern = regexp.MustCompile(
		`is immutable|cannot change roleRef|may not change once set|updates to statefulset spec for fields other than`)
)

// GetCauses returns the causes of a status error, and nil for any other error.
func GetCauses(err error) []metav1.StatusCause {
	if statusErr, ok := errors.AsType[*apierrors.StatusError](err); ok && statusErr.ErrStatus.Details != nil {
		return statusErr.ErrStatus.Details.Causes
	}
	return nil
}

// GetInvalidFields returns the paths of the fields that err names.
func GetInvalidFields(err error) []string {
	var fieldPaths []string
	for _, cause := range GetCauses(err) {
		fieldPaths = append(fieldPaths, cause.Field)
	}
	return slices.Compact(fieldPaths)
}

// IsAuthorizationDenied reports whether the caller lacks a permission. Admission plugins also return Forbidden.
func IsAuthorizationDenied(err error) bool {
	return apierrors.IsForbidden(err) && authorizationPattern.MatchString(err.Error()) && FindAdmissionDenier(err) == ""
}

// FindAdmissionDenier names the admission policy or webhook that denied the request, or returns "".
func FindAdmissionDenier(err error) string {
	if statusErr, ok := errors.AsType[*apierrors.StatusError](err); ok {
		if match := denialPattern.FindStringSubmatch(statusErr.ErrStatus.Message); match != nil {
			return match[1]
		}
	}
	return ""
}

// IsValidationError reports whether the API server's own field validation, rather than admission control, rejected the object.
func IsValidationError(err error) bool {
	return apierrors.IsInvalid(err) && FindAdmissionDenier(err) == ""
}

// IsOwnerKindUnknown reports whether the admission plugin OwnerReferencesPermissionEnforcement does not know the kind of an owner
// reference. The API server refreshes that plugin's kinds every 30 seconds, so this follows the creation of the owner's CRD.
func IsOwnerKindUnknown(err error) bool {
	return apierrors.IsForbidden(err) && strings.Contains(err.Error(), "blockOwnerDeletion in this case because cannot find RESTMapping")
}

// IsPreconditionFailed reports whether the object was created, changed or replaced after the caller read it.
func IsPreconditionFailed(err error) bool {
	return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) ||
		apierrors.IsInvalid(err) && slices.Contains(GetInvalidFields(err), "metadata.uid")
}

// IsSchemaError reports whether an applied manifest does not match its kind's schema, which the API server reports with code 500.
func IsSchemaError(err error) bool {
	return strings.Contains(err.Error(), "failed to create typed patch object")
}

// IsImmutableFieldError reports whether err is a validation error whose every cause is an update of an immutable field.
func IsImmutableFieldError(err error) bool {
	causes := GetCauses(err)
	return IsValidationError(err) && len(causes) > 0 && !IsPreconditionFailed(err) &&
		!slices.ContainsFunc(causes, func(cause metav1.StatusCause) bool { return !immutablePattern.MatchString(cause.Message) })
}
