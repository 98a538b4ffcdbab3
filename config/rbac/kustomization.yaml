resources:
- account.yaml
- role.yaml
- leader-election.yaml
- metrics-reader.yaml
