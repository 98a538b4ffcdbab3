-- Argo CD's health check for a DataScienceCluster. Argo CD provides obj.
local conditions = {}
for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
  if condition.observedGeneration == obj.metadata.generation then
    conditions[condition.type] = condition
  end
end

local ready = conditions.Ready
if ready == nil then
  return { status = "Progressing", message = "waiting for the operator to observe the current generation" }
end
if ready.status == "True" then
  return { status = "Healthy", message = ready.message }
end
-- Argo CD fails a sync on Degraded, so it is reported only when the Stalled condition is True.
if conditions.Stalled ~= nil and conditions.Stalled.status == "True" then
  return { status = "Degraded", message = ready.message }
end
return { status = "Progressing", message = ready.message }
