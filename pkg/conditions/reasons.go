package conditions

// Reason is the reason of a condition. docs/troubleshooting.md explains each one.
type Reason string

// Reasons of a Ready condition that is True.
const (
	Available Reason = "Available"
	Unmanaged Reason = "Unmanaged"
	Removed   Reason = "Removed"
)

// Reasons for an operation in progress.
const (
	Progressing Reason = "Progressing"
	Migrating   Reason = "Migrating"
	Removing    Reason = "Removing"
)

// Reasons for a cause in the cluster that may clear without intervention.
const (
	APIMissing           Reason = "APIMissing"
	CertificateExpired   Reason = "CertificateExpired"
	CrashLoop            Reason = "CrashLoop"
	DependencyNotReady   Reason = "DependencyNotReady"
	FieldContested       Reason = "FieldContested"
	FieldMutated         Reason = "FieldMutated"
	FinalizerPending     Reason = "FinalizerPending"
	ImagePullFailed      Reason = "ImagePullFailed"
	NamespaceTerminating Reason = "NamespaceTerminating"
	ObjectMissing        Reason = "ObjectMissing"
	PodsRejected         Reason = "PodsRefused"
	QuotaExceeded        Reason = "QuotaExceeded"
	RemovalBlocked       Reason = "RemovalHeld"
	Unschedulable        Reason = "Unschedulable"
	WorkloadFailed       Reason = "WorkloadFailed"
)

// Reasons for a request that failed, and is retried with backoff.
const (
	PermissionDenied Reason = "PermissionDenied"
	RequestFailed    Reason = "RequestFailed"
)

// Reasons that need manual intervention. They make Stalled True.
const (
	Conflict         Reason = "Conflict"
	DataAtRisk       Reason = "DataAtRisk"
	InvalidManifests Reason = "InvalidManifests"
	InvalidSpec      Reason = "InvalidSpec"
	ObjectRejected   Reason = "ObjectRejected"
	TooManyObjects   Reason = "TooManyObjects"
)

// Severity orders reasons, so that a condition reports the most severe one.
type Severity int

// The severities, in ascending order.
const (
	SeverityProgressing Severity = iota
	SeverityDependency
	SeverityWaiting
	SeverityRequestFailed
	SeverityTerminal
)

// GetSeverity returns the severity of a reason of a Ready condition that is False.
func (r Reason) GetSeverity() Severity {
	switch r {
	case Progressing, Migrating, Removing:
		return SeverityProgressing
	case DependencyNotReady:
		return SeverityDependency
	case PermissionDenied, RequestFailed:
		return SeverityRequestFailed
	case Conflict, DataAtRisk, InvalidManifests, InvalidSpec, ObjectRejected, TooManyObjects:
		return SeverityTerminal
	default:
		return SeverityWaiting
	}
}
