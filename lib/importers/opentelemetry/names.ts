/** The attributes that are read, each under the name of its constant in OpenTelemetry's semantic conventions. */
export const ATTR = {
  ERROR_TYPE: "error.type",
  GEN_AI_AGENT_ID: "gen_ai.agent.id",
  GEN_AI_AGENT_NAME: "gen_ai.agent.name",
  GEN_AI_CONVERSATION_ID: "gen_ai.conversation.id",
  GEN_AI_INPUT_MESSAGES: "gen_ai.input.messages",
  GEN_AI_OPERATION_NAME: "gen_ai.operation.name",
  GEN_AI_TOOL_CALL_ARGUMENTS: "gen_ai.tool.call.arguments",
  GEN_AI_TOOL_CALL_ID: "gen_ai.tool.call.id",
  GEN_AI_TOOL_CALL_RESULT: "gen_ai.tool.call.result",
  GEN_AI_TOOL_NAME: "gen_ai.tool.name",
  GEN_AI_WORKFLOW_NAME: "gen_ai.workflow.name",
  PROCESS_WORKING_DIRECTORY: "process.working_directory",
  SERVICE_NAME: "service.name",
  VCS_REF_HEAD_NAME: "vcs.ref.head.name",
  VCS_REPOSITORY_URL_FULL: "vcs.repository.url.full",
} as const;

export const OPERATION = {
  EXECUTE_TOOL: "execute_tool",
  INVOKE_AGENT: "invoke_agent",
  INVOKE_WORKFLOW: "invoke_workflow",
} as const;
