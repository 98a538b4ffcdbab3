package odh

import commonv1 "github.com/dais-platform/dais/apis/common/v1"

// componentMapping maps an Open Data Hub component to a Dais component.
type componentMapping struct {
	key string
	// options have the same name and meaning in both APIs.
	options []string
	// warnings describe the management states that behave differently in Dais.
	warnings warningByState
}

type warningByState map[commonv1.ManagementState]string

var componentMappings = map[string]componentMapping{
	"kserve": {key: "kserve", options: []string{"rawDeploymentServiceConfig"}},
	"kueue": {key: "kueue", options: []string{"defaultClusterQueueName", "defaultLocalQueueName"}, warnings: warningByState{
		commonv1.Unmanaged: "Dais writes nothing for an Unmanaged Kueue, so it creates no default queues",
	}},
	"mlflowoperator": {key: "mlflow", warnings: warningByState{
		commonv1.Managed: "becomes mlflow, which runs one server and reads no MLflow objects; " +
			"set its database and artifacts to use existing data",
	}},
	"ray":           {key: "ray"},
	"sparkoperator": {key: "sparkoperator"},
	"trainer": {key: "trainer", warnings: warningByState{
		commonv1.Managed: "Dais installs JobSet for it; to keep your own, add jobset: {managementState: Unmanaged}",
	}},
	"trainingoperator": {key: "trainingoperator"},
	"workbenches":      {key: "workbenches"},
}
