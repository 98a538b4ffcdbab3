package controlplane

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"sync"
	"time"

	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
)

const (
	auditPolicyFile = "audit-policy.yaml"
	auditLogFile    = "audit.log"

	auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
- level: None
  users: [system:apiserver, ` + controllerManagerUser + `, ` + kubeletUser + `]
- level: Metadata
`
)

// Request is one API request from the audit log.
type Request struct {
	Time time.Time
	// Verb is the RBAC verb, so a server-side apply is a patch.
	Verb string
	// Resource is for example "deployments" or "deployments/status". It is empty for non-resource requests.
	Resource  string
	Namespace string
	Name      string
	URI       string
	Code      int32
}

// IsWrite reports whether the request has a mutating verb, whether or not it changed an ref.
func (r Request) IsWrite() bool { return !slices.Contains([]string{"get", "list", "watch"}, r.Verb) }

func (r Request) String() string { return fmt.Sprintf("%s %s (%d)", r.Verb, r.URI, r.Code) }

// ListRequests returns the requests of user in response order, so an earlier result is a prefix of a later one.
// A watch counts once, when it starts. It requires Options.Audit.
func (cp *ControlPlane) ListRequests(user string) ([]Request, error) {
	cp.auditLog.Lock()
	defer cp.auditLog.Unlock()
	if err := cp.auditLog.readNewEvents(cp.getPath(auditLogFile)); err != nil {
		return nil, fmt.Errorf("reading the audit log, which requires Options.Audit: %w", err)
	}
	return slices.Clone(cp.auditLog.requestsByUser[user]), nil
}

// auditLog caches the requests in the log file up to offset.
type auditLog struct {
	sync.Mutex
	offset         int64
	requestsByUser map[string][]Request
}

func (a *auditLog) readNewEvents(logPath string) error {
	file, err := os.Open(logPath)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Seek(a.offset, io.SeekStart); err != nil {
		return err
	}
	for reader := bufio.NewReader(file); ; {
		line, err := reader.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil // A line without a trailing newline is still being written.
		} else if err != nil {
			return err
		}
		var event auditv1.Event
		if err := json.Unmarshal(line, &event); err != nil {
			return err
		}
		a.offset += int64(len(line))
		a.addEvent(event)
	}
}

func (a *auditLog) addEvent(event auditv1.Event) {
	if event.Verb == "watch" && event.Stage != auditv1.StageResponseStarted {
		return
	}
	request := Request{Time: event.RequestReceivedTimestamp.Time, Verb: event.Verb, URI: event.RequestURI}
	if ref := event.ObjectRef; ref != nil {
		request.Resource = path.Join(ref.Resource, ref.Subresource)
		request.Namespace, request.Name = ref.Namespace, ref.Name
	}
	if event.ResponseStatus != nil {
		request.Code = event.ResponseStatus.Code
	}
	if a.requestsByUser == nil {
		a.requestsByUser = map[string][]Request{}
	}
	a.requestsByUser[event.User.Username] = append(a.requestsByUser[event.User.Username], request)
}
