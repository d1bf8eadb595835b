openapi: 3.1.0
info:
  title: Pawl
  version: 0.1.0
  description: Release control for AI agents.
paths:
  /api/action-kinds:
    get:
      operationId: actionKinds.list
      description: 'Role: `viewer`.'
      tags:
      - actionKinds
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionKinds'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: actionKinds.create
      description: |-
        `secret` signs each delivery. It and `executor_url` are stored encrypted and never returned.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - actionKinds
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KindSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionKind'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/action-kinds/{kind}:
    put:
      operationId: actionKinds.replace
      description: |-
        Without a `secret` the stored one stays. Actions raised under another schema can no longer be applied.

        Role: `admin`.
      parameters:
      - in: path
        name: kind
        schema:
          type: string
        required: true
      tags:
      - actionKinds
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KindSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionKind'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/apps:
    get:
      operationId: apps.list
      description: |-
        Newest first.

        Role: `viewer`.
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 25
      - in: query
        name: offset
        schema:
          type: integer
          minimum: 0
          maximum: 2147483648
          default: 0
      tags:
      - apps
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Apps'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: apps.create
      description: 'Role: `member`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - apps
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewApp'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/App'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/apps/{app_id}/files:
    get:
      operationId: apps.files
      description: |-
        The live files, by path.

        Role: `viewer`.
      parameters:
      - in: path
        name: app_id
        schema:
          type: string
        required: true
      tags:
      - apps
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AppFiles'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals:
    post:
      operationId: actions.propose
      description: |-
        Raises an action: `app.file_upsert`, `script.upsert` or a kind that an admin defined.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - actions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ActionDraft'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}:
    get:
      operationId: board.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - board
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/applied:
    post:
      operationId: actions.reportApplied
      description: |-
        For a kind without an executor: its proposer has carried the approved action out.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - actions
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/approve:
    post:
      operationId: board.approve
      description: |-
        If what the proposal stood on has moved, nothing is applied and its status becomes `expired`.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - board
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithNote'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/cancel:
    post:
      operationId: actions.cancel
      description: |-
        Gives up on an approved action whose delivery failed, or that has no executor.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - actions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithNote'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/decision:
    get:
      operationId: board.decision
      description: |-
        A busy server may answer `pending` before `wait` is over. Ask again after `Retry-After`.

        Role: `viewer`.
      parameters:
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      - in: query
        name: wait
        schema:
          description: Seconds to wait at most while it is pending.
          type: number
          minimum: 0
          maximum: 30
          default: 0
      tags:
      - board
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/delivery:
    get:
      operationId: actions.delivery
      description: |-
        How sending an approved action to its executor is going.

        Role: `viewer`.
      parameters:
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - actions
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionDelivery'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/reject:
    post:
      operationId: board.reject
      description: 'Role: `reviewer`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - board
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithNote'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/retry:
    post:
      operationId: actions.retry
      description: |-
        Sends it to its executor again, under the same idempotency key.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - actions
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/rollback:
    post:
      operationId: board.rollback
      description: |-
        Only while what it wrote is still live. Its status stays `applied`.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - board
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithNote'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/{proposal_id}/withdraw:
    post:
      operationId: board.withdraw
      description: |-
        Takes a pending proposal back. Its author may, even with a service token.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - board
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithNote'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoardItem'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/proposals/board:
    get:
      operationId: board.list
      description: |-
        Proposals of every kind that have asked for a decision.

        `status_counts` ignores every filter, and `sources` follows `status` alone.

        Role: `viewer`.
      parameters:
      - in: query
        name: dir
        schema:
          enum:
          - asc
          - desc
          default: desc
      - in: query
        name: include_facets
        schema:
          type: boolean
          default: true
      - in: query
        name: kind
        schema:
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          description: A page holds at most 200.
          type: integer
          minimum: 1
          maximum: 9223372036854775807
          default: 25
      - in: query
        name: needs_me
        schema:
          description: Only what the caller can decide now.
          type: boolean
          default: false
      - in: query
        name: offset
        schema:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          default: 0
      - in: query
        name: q
        schema:
          description: Literal text in the payload or reasoning, in any case.
          type: string
          maxLength: 1000
          default: ''
      - in: query
        name: sort
        schema:
          enum:
          - applied_at
          - created_at
          - kind
          - reviewed_at
          - status
          default: created_at
      - in: query
        name: source
        schema:
          description: A task's id, or `user` for what no task raised.
          type: string
          default: ''
      - in: query
        name: status
        schema:
          enum:
          - ''
          - applied
          - approved
          - expired
          - pending
          - rejected
          default: ''
      tags:
      - board
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Board'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /api/scripts:
    get:
      operationId: scripts.list
      description: |-
        One project's live scripts, by name. Pawl stores them and never runs them.

        Role: `viewer`.
      parameters:
      - in: query
        name: project_id
        schema:
          description: Without it, the default project.
          type: string
      tags:
      - scripts
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scripts'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents:
    get:
      operationId: agents.list
      description: |-
        Each agent at its highest version, with what is live where and the memory revisions it saw last.

        Role: `viewer`.
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: name
        schema:
          type: string
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org or project.
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Agent_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: agents.publish
      description: |-
        The first version goes live for the tenant. Later ones need a promotion.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AgentSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishedAgent'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}:
    get:
      operationId: agents.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/gate-policy:
    get:
      operationId: agents.gatePolicy.resolve
      description: |-
        The policy of the scope, or of the nearest scope above it that has one.

        Role: `viewer`.
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org, project or segment.
      - in: query
        name: segment
        schema:
          type: array
          items:
            type: string
        description: A step as key:value; repeat it, coarse to fine.
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GatePolicyResolution'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/improvement-schedule:
    get:
      operationId: agents.improvementSchedule.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImprovementSchedule'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    put:
      operationId: agents.improvementSchedule.set
      description: |-
        Once enough new judgments have arrived, Pawl rebuilds the test set from them and starts a pass.

        Role: `admin`.
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScheduleSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImprovementSchedule'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    delete:
      operationId: agents.improvementSchedule.delete
      description: 'Role: `admin`.'
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Done'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/live:
    get:
      operationId: agents.live.resolve
      description: |-
        What a run should use: the most specific pin over a segment path, its project, its org and the tenant.

        Send the last `ETag` as `If-None-Match` to get a 304 while nothing has changed.

        Role: `viewer`.
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      - in: query
        name: projectId
        schema:
          description: The default project when left out.
          type: string
          default: ''
      - in: query
        name: segment
        schema:
          description: A step as key:value; repeat it, coarse to fine.
          type: array
          items:
            type: string
          default: []
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LiveVersion'
          description: Success.
        '304':
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/live-versions:
    get:
      operationId: agents.live.list
      description: |-
        Every scope that has a pin of its own.

        Role: `viewer`.
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LivePins'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/live/rollback:
    post:
      operationId: agents.live.rollback
      description: |-
        Takes the scope back one promotion, or to `toVersion` if that was live there.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rollback'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Promotion'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/live/unpin:
    post:
      operationId: agents.live.unpin
      description: |-
        Lets the scope follow the one above it. The tenant's pin cannot be removed.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Unpin'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Promotion'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/promotions:
    get:
      operationId: agents.promotions.list
      description: |-
        The history of promotions, rollbacks and unpins.

        Role: `viewer`.
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org, project or segment.
      - in: query
        name: segment
        schema:
          type: array
          items:
            type: string
        description: A step as key:value; repeat it, coarse to fine.
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Promotion_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: agents.promotions.create
      description: |-
        202 while it waits for its approval, 201 when the policy waives that, 422 `gate-failed` when refused.

        An admin who gives a `reason` and no `evalRunId` asks without evidence, which always needs the approval.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Promote'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Promotion'
          description: Success.
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Promotion'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/promotions/{promotion_id}:
    get:
      operationId: agents.promotions.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      - in: path
        name: promotion_id
        schema:
          type: string
        required: true
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Promotion'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/promotions/check:
    post:
      operationId: agents.promotions.check
      description: |-
        What the gate would say. Nothing is recorded.

        Role: `viewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Promote'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PromotionCheck'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/runner:
    get:
      operationId: agents.runner.get
      description: 'Role: `admin`.'
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Runner'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    put:
      operationId: agents.runner.set
      description: |-
        Says how to replay the agent. Saving it again, even unchanged, ends the reuse of earlier replays.

        Role: `admin`.
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/HttpRunnerSpec'
              - $ref: '#/components/schemas/ModelRunnerSpec'
              discriminator:
                propertyName: kind
                mapping:
                  http: '#/components/schemas/HttpRunnerSpec'
                  model: '#/components/schemas/ModelRunnerSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Runner'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/versions:
    get:
      operationId: agents.listVersions
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Agent_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: agents.deriveVersion
      description: |-
        A new version that is another with some of its pins swapped.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      tags:
      - agents
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Derivation'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/agents/{agent_id}/versions/{version}:
    get:
      operationId: agents.getVersion
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: agent_id
        schema:
          type: string
        required: true
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - agents
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Agent'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/approvals:
    get:
      operationId: approvals.list
      description: |-
        The approvals that the caller's role is high enough for.

        Role: `reviewer`.
      parameters:
      - in: query
        name: assignedTo
        schema:
          type: string
          enum:
          - me
        description: Approvals go to a role, so none is assigned.
      - in: query
        name: createdAfter
        schema:
          type: string
          format: date-time
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: decidedBy
        schema:
          type: string
          enum:
          - me
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: order
        schema:
          type: string
          enum:
          - asc
          - desc
      - in: query
        name: requiredRole
        schema:
          type: string
          enum:
          - standard
          - senior
          - admin
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org or project.
      - in: query
        name: status
        schema:
          type: array
          items:
            type: string
            enum:
            - pending
            - assigned
            - in_review
            - expired
            - approved
            - rejected
            - escalated
            - withdrawn
      tags:
      - approvals
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Approval_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/approvals/{approval_id}:
    get:
      operationId: approvals.get
      description: 'Role: `reviewer`.'
      parameters:
      - in: path
        name: approval_id
        schema:
          type: string
        required: true
      tags:
      - approvals
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Approval'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/approvals/{approval_id}/complete:
    post:
      operationId: approvals.complete
      description: |-
        A reviewer who neither wrote nor requested the change decides it. Those who did may only `withdraw`.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: approval_id
        schema:
          type: string
        required: true
      tags:
      - approvals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Complete'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Completed'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/audit:
    get:
      operationId: audit.list
      description: |-
        The tenant's audit trail. An event's `hash` is the SHA-256 of its other fields, as JSON with sorted keys.

        Role: `viewer`.
      parameters:
      - in: query
        name: action
        schema:
          type: string
      - in: query
        name: actor
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: since
        schema:
          type: string
          format: date-time
      - in: query
        name: subjectId
        schema:
          type: string
      - in: query
        name: subjectType
        schema:
          type: string
      - in: query
        name: until
        schema:
          type: string
          format: date-time
      tags:
      - audit
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Event_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/audit/bundle:
    get:
      operationId: audit.bundle
      description: |-
        The whole trail with a signed seal, which `pawl verify_bundle` checks offline.

        Role: `admin`.
      tags:
      - audit
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/jsonl:
              schema:
                type: string
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/audit/key:
    get:
      operationId: audit.key
      description: |-
        The key that seals bundles, in hexadecimal. Keep a copy away from the server.

        Role: `viewer`.
      tags:
      - audit
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditKey'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/blocks:
    get:
      operationId: blocks.list
      description: |-
        Each block at its highest version.

        Role: `viewer`.
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: kind
        schema:
          type: string
          enum:
          - prompt
          - settings
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: name
        schema:
          type: string
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org or project.
      tags:
      - blocks
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Block_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: blocks.publish
      description: |-
        Adds a version. Nothing goes live by being published.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - blocks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BlockSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishedBlock'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/blocks/{block_id}:
    get:
      operationId: blocks.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: block_id
        schema:
          type: string
        required: true
      tags:
      - blocks
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Block'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/blocks/{block_id}/versions:
    get:
      operationId: blocks.versions.list
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: block_id
        schema:
          type: string
        required: true
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      tags:
      - blocks
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Block_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/blocks/{block_id}/versions/{version}:
    get:
      operationId: blocks.versions.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: block_id
        schema:
          type: string
        required: true
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - blocks
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Block'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates:
    get:
      operationId: candidates.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: namespaceId
        schema:
          type: string
          format: uuid
      - in: query
        name: stableKey
        schema:
          type: string
      - in: query
        name: state
        schema:
          type: string
          enum:
          - proposed
          - screening
          - evaluating
          - review_required
          - approved
          - active
          - quarantined
          - rejected
          - superseded
          - rolled_back
          - expired
          - failed
      tags:
      - candidates
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Candidate_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: candidates.create
      description: |-
        Proposes a memory. Secrets in it are redacted before it is stored, and it is then quarantined.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CandidateSpec'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Accepted'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}:
    get:
      operationId: candidates.get
      description: |-
        With its source, and the memories that its findings name.

        Role: `viewer`.
      parameters:
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidate'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}/erase:
    post:
      operationId: candidates.erase
      description: |-
        Removes its content everywhere, for good.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Because'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Erased'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}/evaluate:
    post:
      operationId: candidates.evaluate
      description: |-
        Also for trying again, when the last evaluation did not pass or has gone stale.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Empty'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}/promote:
    post:
      operationId: candidates.promote
      description: |-
        Makes an approved candidate live, in place of the active memory with the same stable key.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PromotionSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Released'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}/release:
    post:
      operationId: candidates.release
      description: |-
        Takes a false alarm out of quarantine and evaluates it. A person must still approve it.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Because'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Accepted'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}/reviews:
    post:
      operationId: candidates.review
      description: |-
        For a person other than the author.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reviewed'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}/screen:
    post:
      operationId: candidates.screen
      description: |-
        The state is final on return. A critical finding quarantines.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Empty'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Screened'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/candidates/{candidate_id}/withdraw:
    post:
      operationId: candidates.withdraw
      description: |-
        For the author or a reviewer, until it is live.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: candidate_id
        schema:
          type: string
        required: true
      tags:
      - candidates
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Because'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Accepted'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-runs:
    get:
      operationId: evalRuns.list
      description: |-
        Here a run's `result` has the summary alone.

        Role: `viewer`.
      parameters:
      - in: query
        name: agentId
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: flowId
        schema:
          type: string
        description: Pawl has no flows, so this matches nothing.
      - in: query
        name: from
        schema:
          type: string
          format: date-time
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org or project.
      - in: query
        name: status
        schema:
          type: string
          enum:
          - pending
          - running
          - completed
          - failed
          - cancelled
      - in: query
        name: suiteId
        schema:
          type: string
      - in: query
        name: to
        schema:
          type: string
          format: date-time
      tags:
      - evalRuns
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_EvalRun_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-runs/{run_id}:
    get:
      operationId: evalRuns.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: run_id
        schema:
          type: string
        required: true
      tags:
      - evalRuns
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvalRun'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-runs/{run_id}/cancel:
    post:
      operationId: evalRuns.cancel
      description: 'Role: `member`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: run_id
        schema:
          type: string
        required: true
      tags:
      - evalRuns
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvalRun'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-runs/{run_id}/cases:
    get:
      operationId: evalRuns.listCases
      description: |-
        A completed comparison's cases, with both versions' answers.

        Role: `viewer`.
      parameters:
      - in: query
        name: awaitsJudgment
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: outcome
        schema:
          type: string
          enum:
          - fixed
          - broken
          - same
          - unknown
      - in: path
        name: run_id
        schema:
          type: string
        required: true
      tags:
      - evalRuns
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_ComparedCase_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-runs/{run_id}/export:
    get:
      operationId: evalRuns.export
      description: |-
        One row for each case, with both versions' answers and scores. It is safe in a spreadsheet.

        Role: `viewer`.
      parameters:
      - in: path
        name: run_id
        schema:
          type: string
        required: true
      tags:
      - evalRuns
      security:
      - bearer: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-runs/{run_id}/rescore:
    post:
      operationId: evalRuns.rescore
      description: |-
        A new run that scores the same answers with the judgments made since. Nothing is replayed.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: run_id
        schema:
          type: string
        required: true
      tags:
      - evalRuns
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RescoreEvalRun'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StartedEvalRun'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-runs/{run_id}/resume:
    post:
      operationId: evalRuns.resume
      description: |-
        Goes on with a failed or cancelled run, keeping the cases that it had finished.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: run_id
        schema:
          type: string
        required: true
      tags:
      - evalRuns
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResumeEvalRun'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvalRun'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites:
    get:
      operationId: evalSuites.list
      description: |-
        Each test set at its highest version.

        Role: `viewer`.
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: kind
        schema:
          type: string
        description: Every test set is `judged`.
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: name
        schema:
          type: string
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org or project.
      tags:
      - evalSuites
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_EvalSuite_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites/{suite_id}:
    get:
      operationId: evalSuites.get
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: projectId
        schema:
          type: string
          format: uuid
      - in: path
        name: suite_id
        schema:
          type: string
        required: true
      tags:
      - evalSuites
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EvalSuite'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites/{suite_id}/runs:
    post:
      operationId: evalRuns.start
      description: |-
        Compares an agent version, by default its highest, with the one that serves the project.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: suite_id
        schema:
          type: string
        required: true
      tags:
      - evalRuns
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StartEvalRun'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StartedEvalRun'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites/{suite_id}/versions:
    get:
      operationId: evalSuites.versions.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: path
        name: suite_id
        schema:
          type: string
        required: true
      tags:
      - evalSuites
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_EvalSuite_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites/{suite_id}/versions/{version}/cases:
    get:
      operationId: evalSuites.listCases
      description: |-
        In the order they were stored.

        Role: `viewer`.
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: path
        name: suite_id
        schema:
          type: string
        required: true
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - evalSuites
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_EvalCase_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites/{suite_id}/versions/{version}/export:
    get:
      operationId: evalSuites.export
      description: |-
        The cases as CSV that is safe in a spreadsheet, or as JSON Lines that keeps every type.

        Role: `viewer`.
      parameters:
      - in: query
        name: format
        schema:
          enum:
          - csv
          - jsonl
          default: csv
      - in: path
        name: suite_id
        schema:
          type: string
        required: true
      - in: path
        name: version
        schema:
          type: string
        required: true
      tags:
      - evalSuites
      security:
      - bearer: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
            application/jsonl:
              schema:
                type: string
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites/{suite_id}/versions/from-cases:
    post:
      operationId: evalSuites.buildFromCases
      description: |-
        Without `version` it takes the next number. A member can start a test set; further versions need an admin.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: suite_id
        schema:
          type: string
        required: true
      tags:
      - evalSuites
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CasesSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishedSuite'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/eval-suites/{suite_id}/versions/from-judgments:
    post:
      operationId: evalSuites.buildFromJudgments
      description: |-
        Copies the agent's newest 1,000 judged runs, with their judgments and corrections.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: suite_id
        schema:
          type: string
        required: true
      tags:
      - evalSuites
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgedRunsSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishedSuite'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/evaluations:
    get:
      operationId: evaluations.list
      description: |-
        The evaluations of memory candidates.

        Role: `viewer`.
      parameters:
      - in: query
        name: candidateId
        schema:
          type: string
          format: uuid
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: namespaceId
        schema:
          type: string
          format: uuid
      tags:
      - evaluations
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Evaluation_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/evaluations/{evaluation_run_id}:
    get:
      operationId: evaluations.get
      description: |-
        `results` are the scenarios, which decide. `artifacts` has the recent real queries, which are only shown.

        Role: `viewer`.
      parameters:
      - in: path
        name: evaluation_run_id
        schema:
          type: string
        required: true
      tags:
      - evaluations
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/memory.api.evaluations.Evaluation'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/gate-policies:
    get:
      operationId: gatePolicies.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: agentId
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org, project or segment.
      - in: query
        name: segment
        schema:
          type: array
          items:
            type: string
        description: A step as key:value; repeat it, coarse to fine.
      tags:
      - gatePolicies
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_GatePolicy_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: gatePolicies.publish
      description: |-
        A policy for one agent and scope, or its next version.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - gatePolicies
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PolicyDraft'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GatePolicy'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/gate-policies/{policy_id}:
    get:
      operationId: gatePolicies.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: policy_id
        schema:
          type: string
        required: true
      tags:
      - gatePolicies
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GatePolicy'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/improvement-passes:
    get:
      operationId: improvementPasses.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: agentId
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: status
        schema:
          type: string
          enum:
          - running
          - completed
          - failed
          - cancelled
      tags:
      - improvementPasses
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_ImprovementPass_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/improvement-passes/{pass_id}:
    get:
      operationId: improvementPasses.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: pass_id
        schema:
          type: string
        required: true
      tags:
      - improvementPasses
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImprovementPass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/improvement-passes/{pass_id}/cancel:
    post:
      operationId: improvementPasses.cancel
      description: |-
        Stops the pass and the comparison that it is waiting for. It writes no proposal.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: pass_id
        schema:
          type: string
        required: true
      tags:
      - improvementPasses
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImprovementPass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/judge-classes:
    get:
      operationId: judgeClasses.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: agentId
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: projectId
        schema:
          type: string
          format: uuid
      - in: query
        name: scopeKind
        schema:
          type: string
          enum:
          - tenant
          - project
          - agent
      tags:
      - judgeClasses
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_JudgeClass_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: judgeClasses.create
      description: |-
        A judgment counts with its class's weight, or with 1 when it names none.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - judgeClasses
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgeClassSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgeClass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/judge-classes/{judge_class_id}:
    get:
      operationId: judgeClasses.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: judge_class_id
        schema:
          type: string
        required: true
      tags:
      - judgeClasses
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgeClass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    patch:
      operationId: judgeClasses.update
      description: |-
        Test sets that are already published keep the weights they were built with.

        Role: `admin`.
      parameters:
      - in: path
        name: judge_class_id
        schema:
          type: string
        required: true
      tags:
      - judgeClasses
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgeClassChange'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgeClass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/judge-classes/{judge_class_id}/unregister:
    post:
      operationId: judgeClasses.unregister
      description: 'Role: `admin`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: judge_class_id
        schema:
          type: string
        required: true
      tags:
      - judgeClasses
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnregisteredJudgeClass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/judgments:
    get:
      operationId: judgments.list
      description: |-
        Those that have been neither removed nor replaced.

        Role: `viewer`.
      parameters:
      - in: query
        name: agentId
        schema:
          type: string
      - in: query
        name: agentVersion
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: flowId
        schema:
          type: string
        description: Pawl has no flows, so this matches nothing.
      - in: query
        name: judgeClassId
        schema:
          type: string
          format: uuid
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: participantId
        schema:
          type: string
      - in: query
        name: runId
        schema:
          type: string
          format: uuid
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org or project.
      - in: query
        name: verdict
        schema:
          type: string
          enum:
          - 'yes'
          - 'no'
      tags:
      - judgments
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Judgment_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: judgments.create
      description: |-
        Yes or no on one item of a recorded run or a replay. It replaces the caller's earlier one on that item.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - judgments
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JudgmentSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Judgment'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/judgments/{judgment_id}:
    get:
      operationId: judgments.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: judgment_id
        schema:
          type: string
        required: true
      tags:
      - judgments
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgmentWithRun'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/judgments/{judgment_id}/unregister:
    post:
      operationId: judgments.unregister
      description: |-
        It stops counting, except in test sets that are already published.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: judgment_id
        schema:
          type: string
        required: true
      tags:
      - judgments
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnregisteredJudgment'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/lineages/{lineage_id}/erase:
    post:
      operationId: lineages.erase
      description: |-
        Removes the content of every version, and of every candidate under the same key, for good.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: lineage_id
        schema:
          type: string
        required: true
      tags:
      - lineages
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Because'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Erased'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/lineages/{lineage_id}/retire:
    post:
      operationId: lineages.retire
      description: |-
        Takes the memory out of search. A rollback brings it back.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: lineage_id
        schema:
          type: string
        required: true
      tags:
      - lineages
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Because'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Released'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/lineages/{lineage_id}/rollback:
    post:
      operationId: lineages.rollback
      description: |-
        Makes an earlier version's content live again, as a new version and revision.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
        required: true
      - in: path
        name: lineage_id
        schema:
          type: string
        required: true
      tags:
      - lineages
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RollbackSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Released'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/memory:
    get:
      operationId: memory.list
      description: |-
        Every version, live or not.

        Role: `viewer`.
      parameters:
      - in: query
        name: active
        schema:
          type: string
          enum:
          - 'true'
          - 'false'
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: lineageId
        schema:
          type: string
          format: uuid
      - in: query
        name: namespaceId
        schema:
          type: string
          format: uuid
      - in: query
        name: stableKey
        schema:
          type: string
      tags:
      - memory
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Memory_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/memory/{memory_id}:
    get:
      operationId: memory.get
      description: |-
        With its source, and the latest 100 versions of its lineage.

        Role: `viewer`.
      parameters:
      - in: path
        name: memory_id
        schema:
          type: string
        required: true
      tags:
      - memory
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Memory'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/memory/{memory_id}/explain:
    get:
      operationId: memory.explain
      description: |-
        Where it came from, who let it in, and who has read it. `review` is null after an automatic approval.

        Role: `viewer`.
      parameters:
      - in: path
        name: memory_id
        schema:
          type: string
        required: true
      tags:
      - memory
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Explanation'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/memory/{memory_id}/reads:
    get:
      operationId: memory.reads
      description: |-
        Every search that returned it.

        Role: `viewer`.
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: path
        name: memory_id
        schema:
          type: string
        required: true
      tags:
      - memory
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Read_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/memory/search:
    post:
      operationId: memory.search
      description: |-
        Ranks what is live, or what was at `revision`, and leaves a read receipt.

        Role: `viewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - memory
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchResult'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/model-judge:
    get:
      operationId: modelJudge.get
      description: 'Role: `viewer`.'
      tags:
      - modelJudge
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgeClass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    put:
      operationId: modelJudge.set
      description: |-
        Chooses the model that judges rubrics. It has a judge class of its own, which no caller can use.

        Role: `admin`.
      tags:
      - modelJudge
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ModelJudgeSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JudgeClass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/namespaces:
    get:
      operationId: namespaces.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      tags:
      - namespaces
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Namespace_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: namespaces.create
      description: 'Role: `admin`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - namespaces
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NamespaceSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Namespace'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/namespaces/{namespace_id}:
    get:
      operationId: namespaces.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: namespace_id
        schema:
          type: string
        required: true
      tags:
      - namespaces
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Namespace'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    put:
      operationId: namespaces.replace
      description: |-
        Replaces the settings, which makes earlier evaluations stale.

        Role: `admin`.
      parameters:
      - in: path
        name: namespace_id
        schema:
          type: string
        required: true
      tags:
      - namespaces
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NamespaceSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Namespace'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/namespaces/{namespace_id}/revision:
    get:
      operationId: namespaces.revision
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: namespace_id
        schema:
          type: string
        required: true
      tags:
      - namespaces
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NamespaceRevision'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/namespaces/{namespace_id}/scenarios:
    get:
      operationId: namespaces.scenarios.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: path
        name: namespace_id
        schema:
          type: string
        required: true
      tags:
      - namespaces
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Scenario_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: namespaces.scenarios.add
      description: |-
        `expect` judges what a search returns, and `checks` the answer of each agent that has a runner.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: namespace_id
        schema:
          type: string
        required: true
      tags:
      - namespaces
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScenarioSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scenario'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/namespaces/{namespace_id}/scenarios/{scenario_id}:
    delete:
      operationId: namespaces.scenarios.remove
      description: 'Role: `admin`.'
      parameters:
      - in: path
        name: namespace_id
        schema:
          type: string
        required: true
      - in: path
        name: scenario_id
        schema:
          type: string
        required: true
      tags:
      - namespaces
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Done'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/notification-channels:
    get:
      operationId: notifications.channels.list
      description: 'Role: `admin`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      tags:
      - notifications
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_NotificationChannel_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: notifications.channels.create
      description: |-
        The URL and the secret are stored encrypted and never returned.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - notifications
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChannelSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationChannel'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/notification-channels/{channel_id}:
    patch:
      operationId: notifications.channels.update
      description: 'Role: `admin`.'
      parameters:
      - in: path
        name: channel_id
        schema:
          type: string
        required: true
      tags:
      - notifications
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChannelChange'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationChannel'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    delete:
      operationId: notifications.channels.delete
      description: |-
        Its delivery log goes with it.

        Role: `admin`.
      parameters:
      - in: path
        name: channel_id
        schema:
          type: string
        required: true
      tags:
      - notifications
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Done'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/notification-channels/{channel_id}/test:
    post:
      operationId: notifications.channels.test
      description: 'Role: `admin`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: channel_id
        schema:
          type: string
        required: true
      tags:
      - notifications
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationDelivery'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/notification-deliveries:
    get:
      operationId: notifications.deliveries.list
      description: 'Role: `admin`.'
      parameters:
      - in: query
        name: channelId
        schema:
          type: string
          format: uuid
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: status
        schema:
          type: string
          enum:
          - pending
          - delivered
          - failed
      tags:
      - notifications
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_NotificationDelivery_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/notification-deliveries/{delivery_id}/retry:
    post:
      operationId: notifications.deliveries.retry
      description: 'Role: `admin`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: delivery_id
        schema:
          type: string
        required: true
      tags:
      - notifications
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationDelivery'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/orgs:
    get:
      operationId: orgs.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: nameContains
        schema:
          type: string
      tags:
      - orgs
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Org_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: orgs.create
      description: 'Role: `admin`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - orgs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrgSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/orgs/{org_id}:
    get:
      operationId: orgs.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: org_id
        schema:
          type: string
        required: true
      tags:
      - orgs
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Org'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/overview:
    get:
      operationId: workspace.overview
      description: |-
        Counts: candidates by state, their evaluations by verdict, and proposals of every kind by board status.

        Role: `viewer`.
      tags:
      - workspace
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/projects:
    get:
      operationId: projects.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: nameContains
        schema:
          type: string
      - in: query
        name: orgId
        schema:
          type: string
          format: uuid
      tags:
      - projects
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Project_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: projects.create
      description: 'Role: `admin`.'
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - projects
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProjectSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Created'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/projects/{project_id}:
    get:
      operationId: projects.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: project_id
        schema:
          type: string
        required: true
      tags:
      - projects
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Project'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/projects/default:
    get:
      operationId: projects.getDefault
      description: 'Role: `viewer`.'
      tags:
      - projects
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Project'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals:
    get:
      operationId: proposals.list
      description: |-
        Prompt and settings proposals. A page filtered by status is full.

        Role: `viewer`.
      parameters:
      - in: query
        name: agentId
        schema:
          type: string
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      - in: query
        name: scopeId
        schema:
          type: string
        description: The org's or the project's id.
      - in: query
        name: scopeKind
        schema:
          type: string
        description: tenant, org, project or segment.
      - in: query
        name: segment
        schema:
          type: array
          items:
            type: string
        description: A step as key:value; repeat it, coarse to fine.
      - in: query
        name: status
        schema:
          type: string
          enum:
          - draft
          - evaluating
          - evaluated
          - not-better
          - evaluation-failed
          - in-review
          - promoted
          - refused
          - rejected
          - expired
          - superseded
          - rolled-back
          - withdrawn
      - in: query
        name: tier
        schema:
          type: string
          enum:
          - settings-block
          - prompt-block
      tags:
      - proposals
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Proposal_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: proposals.create
      description: |-
        A change that was proposed before is answered 200, with `X-Proposal-Deduped: true`.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - proposals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BlockDraft'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals/{proposal_id}:
    get:
      operationId: proposals.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - proposals
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals/{proposal_id}/evaluate:
    post:
      operationId: proposals.evaluate
      description: |-
        Starts replaying the candidate, and the version that serves its scope, on a test set.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - proposals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Evaluate'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals/{proposal_id}/request:
    post:
      operationId: proposals.request
      description: |-
        Puts it before the gate: 202 `in-review`, 201 `promoted` when the approval is waived, or 422 `gate-failed`.

        After a 422 the proposal is `refused`, and `details.checks` explains each check.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - proposals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RequestReview'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals/{proposal_id}/rescore:
    post:
      operationId: proposals.rescore
      description: |-
        Scores the same replays again, with the judgments made since.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - proposals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Empty'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals/{proposal_id}/rollback:
    post:
      operationId: proposals.rollback
      description: |-
        Only while its version still serves the scope.

        Role: `reviewer`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - proposals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WithReason'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals/{proposal_id}/withdraw:
    post:
      operationId: proposals.withdraw
      description: |-
        Closes it. While it is in review, complete its approval with `withdraw` instead.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: proposal_id
        schema:
          type: string
        required: true
      tags:
      - proposals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Withdraw'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/proposals/improve:
    post:
      operationId: proposals.improve
      description: |-
        Searches half of the test set for a better change, and proposes it if it passes on the other half.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - proposals
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PassSpec'
      security:
      - bearer: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImprovementPass'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/providers:
    get:
      operationId: providers.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      tags:
      - providers
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Provider_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: providers.create
      description: |-
        `openai` is any server that speaks that API. The key is stored encrypted and never returned.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - providers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProviderSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Provider'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/providers/{provider_id}:
    get:
      operationId: providers.get
      description: 'Role: `viewer`.'
      parameters:
      - in: path
        name: provider_id
        schema:
          type: string
        required: true
      tags:
      - providers
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Provider'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    put:
      operationId: providers.replace
      description: |-
        Without `apiKey` the stored key stays, unless the kind or address changes.

        Role: `admin`.
      parameters:
      - in: path
        name: provider_id
        schema:
          type: string
        required: true
      tags:
      - providers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProviderSpec'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Provider'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/runs:
    post:
      operationId: runs.record
      description: |-
        Records what an agent did. `agentVersion` defaults to the version that serves the project and segments.

        Each of the answer's `items` can be sent as a judgment's `item`.

        Role: `member`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - runs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunSpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecordedRun'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/source-keys:
    get:
      operationId: sourceKeys.list
      description: 'Role: `viewer`.'
      parameters:
      - in: query
        name: cursor
        schema:
          description: The previous page's `nextCursor`.
          type: string
          default: ''
      - in: query
        name: limit
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 25
      tags:
      - sourceKeys
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_SourceKey_'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
    post:
      operationId: sourceKeys.register
      description: |-
        `publicKey` is an Ed25519 key's SPKI bytes in base64.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      tags:
      - sourceKeys
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SourceKeySpec'
      security:
      - bearer: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceKey'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/source-keys/{source_key_id}/revoke:
    post:
      operationId: sourceKeys.revoke
      description: |-
        Nothing that the key signed can be promoted afterwards. What is live stays until it is retired.

        Role: `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
      - in: path
        name: source_key_id
        schema:
          type: string
        required: true
      tags:
      - sourceKeys
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Empty'
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceKey'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
  /v1/workspace/status:
    get:
      operationId: workspace.status
      description: |-
        What has been set up. `ready` means that there is an agent or a namespace to propose changes to.

        Role: `viewer`.
      tags:
      - workspace
      security:
      - bearer: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceStatus'
          description: Success.
        default:
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: An error.
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
  schemas:
    Accepted:
      title: Accepted
      type: object
      properties:
        id:
          type: string
          format: uuid
        state:
          type: string
        contentDigest:
          type: string
        provenanceVerified:
          type: boolean
        requestId:
          type: string
      required:
      - id
      - state
      - contentDigest
      - provenanceVerified
      additionalProperties: false
    ActionDelivery:
      title: ActionDelivery
      type: object
      properties:
        status:
          enum:
          - cancelled
          - delivered
          - failed
          - pending
        attempts:
          type: integer
        error:
          anyOf:
          - type: string
          - type: 'null'
        next_attempt_at:
          anyOf:
          - type: string
          - type: 'null'
        requestId:
          type: string
      required:
      - status
      - attempts
      - error
      - next_attempt_at
      additionalProperties: false
    ActionDraft:
      title: ActionDraft
      type: object
      properties:
        kind:
          type: string
          maxLength: 200
          minLength: 1
        payload: {}
        reasoning:
          type: string
          maxLength: 20000
          minLength: 1
        app_id:
          anyOf:
          - description: For `app.file_upsert`.
            type: string
          - type: 'null'
          default: null
        task_id:
          anyOf:
          - description: The agent's task. It is the action's source on the board.
            type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        expires_in:
          anyOf:
          - description: Seconds until it expires undecided.
            type: integer
            minimum: 1
            maximum: 31536000
          - type: 'null'
          default: null
        project_id:
          anyOf:
          - description: The app's project, or else the default one.
            type: string
          - type: 'null'
          default: null
      required:
      - kind
      - payload
      - reasoning
      additionalProperties: false
    ActionKind:
      title: ActionKind
      type: object
      properties:
        id:
          type: string
          format: uuid
        kind:
          type: string
        title:
          anyOf:
          - type: string
          - type: 'null'
        schema:
          type: object
        executor_host:
          anyOf:
          - type: string
          - type: 'null'
        created_at:
          type: string
        requestId:
          type: string
      required:
      - id
      - kind
      - title
      - schema
      - executor_host
      - created_at
      additionalProperties: false
    ActionKinds:
      title: ActionKinds
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ActionKind'
        requestId:
          type: string
      required:
      - items
      additionalProperties: false
    Agent:
      title: Agent
      type: object
      properties:
        id:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        version:
          description: Such as 1.0.0.
          type: string
          pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
        name:
          type: string
          maxLength: 200
          minLength: 1
        instructions:
          anyOf:
          - type: string
            maxLength: 500000
            minLength: 1
          - $ref: '#/components/schemas/PromptRef'
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        parameters:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Parameter'
          - type: 'null'
          default: null
        settings:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/BlockRef'
            maxItems: 100
          - type: 'null'
          default: null
        modelSettings:
          anyOf:
          - $ref: '#/components/schemas/BlockRef'
          - type: 'null'
          default: null
        tags:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 200
              minLength: 1
          - type: 'null'
          default: null
        capabilities:
          anyOf:
          - type: array
            items:
              type: object
          - type: 'null'
          default: null
        tools:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/BlockRef'
          - type: 'null'
          default: null
        retrieval:
          anyOf:
          - type: array
            items:
              type: object
          - type: 'null'
          default: null
        guardrails:
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          default: null
        memory:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        preferredProvider:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        preferredModel:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        conversationPolicy:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        budget:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        output:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        toolErrors:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        pins:
          type: object
        pinsDigest:
          type: string
        publishedAt:
          type: string
        derivedFrom:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        live:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/LivePin'
          - type: 'null'
          default: null
        memoryRevisions:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/SeenRevision'
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - version
      - name
      - instructions
      - pins
      - pinsDigest
      - publishedAt
      additionalProperties: false
    AgentRef:
      title: AgentRef
      type: object
      properties:
        agentId:
          type: string
        version:
          anyOf:
          - description: Such as 1.0.0.
            type: string
            pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
          - type: 'null'
          default: null
      required:
      - agentId
      additionalProperties: false
    AgentSpec:
      title: AgentSpec
      type: object
      properties:
        id:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        version:
          description: Such as 1.0.0.
          type: string
          pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
        name:
          type: string
          maxLength: 200
          minLength: 1
        instructions:
          anyOf:
          - type: string
            maxLength: 500000
            minLength: 1
          - $ref: '#/components/schemas/PromptRef'
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        parameters:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Parameter'
          - type: 'null'
          default: null
        settings:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/BlockRef'
            maxItems: 100
          - type: 'null'
          default: null
        modelSettings:
          anyOf:
          - $ref: '#/components/schemas/BlockRef'
          - type: 'null'
          default: null
        tags:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 200
              minLength: 1
          - type: 'null'
          default: null
        capabilities:
          anyOf:
          - type: array
            items:
              type: object
          - type: 'null'
          default: null
        tools:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/BlockRef'
          - type: 'null'
          default: null
        retrieval:
          anyOf:
          - type: array
            items:
              type: object
          - type: 'null'
          default: null
        guardrails:
          anyOf:
          - type: array
            items:
              type: string
          - type: 'null'
          default: null
        memory:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        preferredProvider:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        preferredModel:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        conversationPolicy:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        budget:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        output:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        toolErrors:
          anyOf:
          - type: object
          - type: 'null'
          default: null
      required:
      - id
      - version
      - name
      - instructions
      additionalProperties: false
    App:
      title: App
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        project_id:
          type: string
          format: uuid
        created_at:
          type: string
        requestId:
          type: string
      required:
      - id
      - name
      - project_id
      - created_at
      additionalProperties: false
    AppFile:
      title: AppFile
      type: object
      properties:
        path:
          type: string
        content:
          type: string
        version:
          type: integer
      required:
      - path
      - content
      - version
      additionalProperties: false
    AppFiles:
      title: AppFiles
      type: object
      properties:
        files:
          type: array
          items:
            $ref: '#/components/schemas/AppFile'
        requestId:
          type: string
      required:
      - files
      additionalProperties: false
    Approval:
      title: Approval
      type: object
      properties:
        id:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        subjectKind:
          type: string
        subjectRef:
          type: object
        requiredRole:
          type: string
        status:
          type: string
        title:
          type: string
        description:
          type: string
        context:
          type: object
        createdAt:
          type: string
        updatedAt:
          type: string
        expiresAt:
          type: string
        requestedBy:
          type: string
        separateApprover:
          type: boolean
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        decidedAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        decision:
          anyOf:
          - $ref: '#/components/schemas/ReviewDecision'
          - type: 'null'
          default: null
        escalatedFrom:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        escalatedTo:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - tenantId
      - subjectKind
      - subjectRef
      - requiredRole
      - status
      - title
      - description
      - context
      - createdAt
      - updatedAt
      - expiresAt
      - requestedBy
      - separateApprover
      additionalProperties: false
    ApprovalRule:
      title: ApprovalRule
      type: object
      properties:
        role:
          description: '`senior` when left out.'
          anyOf:
          - enum:
            - admin
            - senior
            - standard
          - type: 'null'
          default: null
        separateApprover:
          description: 'Stored only: the approver is always separate.'
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Apps:
      title: Apps
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/App'
        total:
          type: integer
        requestId:
          type: string
      required:
      - items
      - total
      additionalProperties: false
    Artifact:
      title: Artifact
      type: object
      properties:
        kind:
          type: string
        results:
          type: array
          items:
            $ref: '#/components/schemas/Result'
      required:
      - kind
      - results
      additionalProperties: false
    AssertableBy:
      title: AssertableBy
      description: Who may judge under a class. Every part that is set must hold.
      type: object
      properties:
        minReviewerRole:
          anyOf:
          - enum:
            - admin
            - senior
            - standard
          - type: 'null'
          default: null
        principalKinds:
          anyOf:
          - type: array
            items:
              enum:
              - service
              - user
            maxItems: 2
            minItems: 1
          - type: 'null'
          default: null
        principalIds:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 200
              minLength: 1
            maxItems: 100
            minItems: 1
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Attempt:
      title: Attempt
      description: 'The receiver''s answer is not kept: it may repeat the secret URL,
        or come from a private server.'
      type: object
      properties:
        at:
          type: string
        status:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        error:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        retryAfter:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    AuditKey:
      title: AuditKey
      type: object
      properties:
        algorithm:
          type: string
        publicKey:
          type: string
        requestId:
          type: string
      required:
      - algorithm
      - publicKey
      additionalProperties: false
    Because:
      title: Because
      type: object
      properties:
        reason:
          type: string
          maxLength: 2000
          pattern: \S
      required:
      - reason
      additionalProperties: false
    Block:
      title: Block
      type: object
      properties:
        id:
          type: string
        version:
          type: string
        kind:
          type: string
        content:
          type: object
        projectId:
          type: string
          format: uuid
        publishedAt:
          type: string
        description:
          type: string
          default: ''
        requestId:
          type: string
      required:
      - id
      - version
      - kind
      - content
      - projectId
      - publishedAt
      additionalProperties: false
    BlockContent:
      title: BlockContent
      description: '`template` and `parameters` for a prompt; `values` and `schema`
        for settings.'
      type: object
      properties:
        template:
          anyOf:
          - type: string
            maxLength: 500000
            minLength: 1
          - type: 'null'
          default: null
        parameters:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Parameter'
          - type: 'null'
          default: null
        values:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        schema:
          anyOf:
          - type: object
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    BlockDraft:
      title: BlockDraft
      type: object
      properties:
        agentId:
          type: string
        fromVersion:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        tier:
          enum:
          - prompt-block
          - settings-block
        change:
          $ref: '#/components/schemas/NewChange'
        hypothesis:
          type: string
          maxLength: 2000
          minLength: 1
        evidence:
          anyOf:
          - $ref: '#/components/schemas/NewEvidence'
          - type: 'null'
          default: null
      required:
      - agentId
      - fromVersion
      - scope
      - tier
      - change
      - hypothesis
      additionalProperties: false
    BlockRef:
      title: BlockRef
      type: object
      properties:
        id:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        version:
          description: Such as 1.2.0 or ^1.0.0.
          type: string
          maxLength: 100
          minLength: 1
      required:
      - id
      - version
      additionalProperties: false
    BlockSpec:
      title: BlockSpec
      type: object
      properties:
        id:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        version:
          description: Such as 1.0.0.
          type: string
          pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
        kind:
          enum:
          - prompt
          - settings
        content:
          $ref: '#/components/schemas/BlockContent'
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
      required:
      - id
      - version
      - kind
      - content
      additionalProperties: false
    Board:
      title: Board
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/BoardItem'
        total:
          type: integer
        facets:
          anyOf:
          - $ref: '#/components/schemas/Facets'
          - type: 'null'
        requestId:
          type: string
      required:
      - items
      - total
      - facets
      additionalProperties: false
    BoardItem:
      title: BoardItem
      type: object
      properties:
        id:
          type: string
          format: uuid
        workspace_id:
          type: string
          format: uuid
        kind:
          type: string
        title:
          type: string
        status:
          enum:
          - applied
          - approved
          - expired
          - pending
          - rejected
        payload: {}
        app_id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        created_by_task:
          anyOf:
          - type: string
          - type: 'null'
        created_at:
          type: string
        expires_at:
          type: string
        reviewed_at:
          anyOf:
          - type: string
          - type: 'null'
        reviewed_by:
          anyOf:
          - type: string
          - type: 'null'
        applied_at:
          anyOf:
          - type: string
          - type: 'null'
        review_note:
          anyOf:
          - description: Only in the answer to a decision.
            type: string
          - type: 'null'
        apply_result:
          anyOf:
          - description: Only in the answer to an approval.
            type: object
            additionalProperties:
              type: string
          - type: 'null'
        requestId:
          type: string
      required:
      - id
      - workspace_id
      - kind
      - title
      - status
      - payload
      - app_id
      - created_by_task
      - created_at
      - expires_at
      - reviewed_at
      - reviewed_by
      - applied_at
      - review_note
      - apply_result
      additionalProperties: false
    Candidate:
      title: Candidate
      type: object
      properties:
        id:
          type: string
          format: uuid
        state:
          type: string
        contentDigest:
          type: string
        provenanceVerified:
          type: boolean
        namespaceId:
          type: string
          format: uuid
        stableKey:
          anyOf:
          - type: string
          - type: 'null'
        memoryClass:
          type: string
        trustClass:
          type: string
        canonicalText:
          type: string
        payload:
          type: object
        validUntil:
          anyOf:
          - type: string
          - type: 'null'
        erased:
          type: boolean
        author:
          type: string
        createdAt:
          type: string
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        latestEvaluationId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        latestApprovedReviewId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        screeningError:
          type: string
          default: ''
        provenance:
          anyOf:
          - $ref: '#/components/schemas/Provenance'
          - type: 'null'
          default: null
        relatedMemories:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Memory'
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - state
      - contentDigest
      - provenanceVerified
      - namespaceId
      - stableKey
      - memoryClass
      - trustClass
      - canonicalText
      - payload
      - validUntil
      - erased
      - author
      - createdAt
      - findings
      - latestEvaluationId
      - latestApprovedReviewId
      additionalProperties: false
    CandidateSpec:
      title: CandidateSpec
      type: object
      properties:
        namespaceId:
          type: string
          format: uuid
        memoryClass:
          enum:
          - constraint
          - episode
          - fact
          - policy
          - preference
          - skill
        trustClass:
          enum:
          - authenticated
          - authoritative
          - observed
          - untrusted
        canonicalText:
          type: string
          maxLength: 16000
          pattern: \S
        source:
          $ref: '#/components/schemas/Source'
        payload:
          type: object
          default: {}
        stableKey:
          anyOf:
          - description: 'Letters, digits and . _ : / -'
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._:/-]{0,199}$(?!\n)
          - type: 'null'
          default: null
        validUntil:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          default: null
      required:
      - namespaceId
      - memoryClass
      - trustClass
      - canonicalText
      - source
      additionalProperties: false
    CaseContent:
      title: CaseContent
      description: A case as it is stored. One that was copied from a run has a subject.
      type: object
      properties:
        input: {}
        expected: {}
        checks:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Equals'
            - $ref: '#/components/schemas/Contains'
            - $ref: '#/components/schemas/NotContains'
            - $ref: '#/components/schemas/Regex'
            - $ref: '#/components/schemas/JsonSchema'
            - $ref: '#/components/schemas/Numeric'
            - $ref: '#/components/schemas/RelevantIds'
            - $ref: '#/components/schemas/ToolCalled'
            - $ref: '#/components/schemas/Rubric'
            discriminator:
              propertyName: kind
              mapping:
                equals: '#/components/schemas/Equals'
                contains: '#/components/schemas/Contains'
                not-contains: '#/components/schemas/NotContains'
                regex: '#/components/schemas/Regex'
                json-schema: '#/components/schemas/JsonSchema'
                numeric: '#/components/schemas/Numeric'
                relevant-ids: '#/components/schemas/RelevantIds'
                tool-called: '#/components/schemas/ToolCalled'
                rubric: '#/components/schemas/Rubric'
          maxItems: 100
          default: []
        output:
          default: null
        mustPass:
          type: boolean
          default: false
        segments:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
          maxItems: 8
          default: []
        subject:
          anyOf:
          - $ref: '#/components/schemas/Subject'
          - type: 'null'
          default: null
        items:
          type: array
          items:
            $ref: '#/components/schemas/ItemSummary'
          default: []
        corrections:
          type: array
          items:
            $ref: '#/components/schemas/Correction'
          default: []
      required:
      - input
      additionalProperties: false
    CaseSpec:
      title: CaseSpec
      type: object
      properties:
        input: {}
        expected: {}
        checks:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Equals'
            - $ref: '#/components/schemas/Contains'
            - $ref: '#/components/schemas/NotContains'
            - $ref: '#/components/schemas/Regex'
            - $ref: '#/components/schemas/JsonSchema'
            - $ref: '#/components/schemas/Numeric'
            - $ref: '#/components/schemas/RelevantIds'
            - $ref: '#/components/schemas/ToolCalled'
            - $ref: '#/components/schemas/Rubric'
            discriminator:
              propertyName: kind
              mapping:
                equals: '#/components/schemas/Equals'
                contains: '#/components/schemas/Contains'
                not-contains: '#/components/schemas/NotContains'
                regex: '#/components/schemas/Regex'
                json-schema: '#/components/schemas/JsonSchema'
                numeric: '#/components/schemas/Numeric'
                relevant-ids: '#/components/schemas/RelevantIds'
                tool-called: '#/components/schemas/ToolCalled'
                rubric: '#/components/schemas/Rubric'
          maxItems: 100
          default: []
        output:
          default: null
        mustPass:
          type: boolean
          default: false
        segments:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
          maxItems: 8
          default: []
      required:
      - input
      additionalProperties: false
    CasesSpec:
      title: CasesSpec
      type: object
      properties:
        cases:
          type: array
          items:
            $ref: '#/components/schemas/CaseSpec'
          maxItems: 200000
        version:
          anyOf:
          - description: Such as 1.0.0.
            type: string
            pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
      required:
      - cases
      additionalProperties: false
    ChannelChange:
      title: ChannelChange
      type: object
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        events:
          anyOf:
          - type: array
            items:
              enum:
              - live.rolled_back
              - proposal.applied
              - proposal.decided
              - proposal.review_needed
              - proposal.rolled_back
            maxItems: 5
            minItems: 1
          - type: 'null'
          default: null
        enabled:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        secret:
          anyOf:
          - description: '`whsec_` and at least 24 random bytes in base64.'
            type: string
            pattern: ^whsec_([A-Za-z0-9+/]{4}){8,32}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$(?!\n)
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    ChannelSpec:
      title: ChannelSpec
      description: A webhook takes `url` and `secret`, Slack takes `url`, and email
        takes `to`.
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        kind:
          enum:
          - email
          - slack
          - webhook
        url:
          anyOf:
          - type: string
            maxLength: 2000
            minLength: 1
          - type: 'null'
          default: null
        secret:
          anyOf:
          - description: '`whsec_` and at least 24 random bytes in base64.'
            type: string
            pattern: ^whsec_([A-Za-z0-9+/]{4}){8,32}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$(?!\n)
          - type: 'null'
          default: null
        to:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 200
              minLength: 1
            maxItems: 50
            minItems: 1
          - type: 'null'
          default: null
        events:
          anyOf:
          - type: array
            items:
              enum:
              - live.rolled_back
              - proposal.applied
              - proposal.decided
              - proposal.review_needed
              - proposal.rolled_back
            maxItems: 5
            minItems: 1
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
      required:
      - name
      - kind
      additionalProperties: false
    ComparedCase:
      title: ComparedCase
      description: A case, each version's answers by repetition, and its entry in
        the comparison's `perCase`.
      type: object
      properties:
        caseId:
          type: string
        outcome:
          type: string
        case:
          $ref: '#/components/schemas/CaseContent'
        current:
          type: array
          items:
            $ref: '#/components/schemas/GivenAnswer'
        candidate:
          type: array
          items:
            $ref: '#/components/schemas/GivenAnswer'
        result:
          type: object
        judgeNotes:
          type: array
          items:
            $ref: '#/components/schemas/JudgeNote'
          default: []
      required:
      - caseId
      - outcome
      - case
      - current
      - candidate
      - result
      additionalProperties: false
    ComparisonRule:
      title: ComparisonRule
      type: object
      properties:
        maxAgeHours:
          anyOf:
          - type: number
            exclusiveMinimum: 0
          - type: 'null'
          default: null
        suite:
          anyOf:
          - $ref: '#/components/schemas/SuiteRule'
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Complete:
      title: Complete
      type: object
      properties:
        decision:
          enum:
          - approve
          - escalate
          - reject
          - withdraw
        rationale:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
        value:
          default: null
      required:
      - decision
      additionalProperties: false
    Completed:
      title: Completed
      type: object
      properties:
        kind:
          enum:
          - escalated
          - terminal
        approval:
          $ref: '#/components/schemas/Approval'
        decision:
          $ref: '#/components/schemas/ReviewDecision'
        waitpointResolved:
          type: boolean
        nextApproval:
          anyOf:
          - $ref: '#/components/schemas/Approval'
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - kind
      - approval
      - decision
      - waitpointResolved
      additionalProperties: false
    Contains:
      title: Contains
      type: object
      properties:
        kind:
          enum:
          - contains
        value:
          type: string
          maxLength: 10000
          minLength: 1
        ignoreCase:
          type: boolean
          default: false
        pointer:
          type: string
          maxLength: 1000
          pattern: ^(/([^~/]|~[01])*)*$
          default: ''
      required:
      - kind
      - value
      additionalProperties: false
    Correction:
      title: Correction
      description: The right value for the item at `pointer`, as a judge gave it.
      type: object
      properties:
        value: {}
        pointer:
          type: string
          default: ''
        restricted:
          type: boolean
          default: false
      required:
      - value
    Cost:
      title: Cost
      type: object
      properties:
        currentUsd:
          type: number
        candidateUsd:
          type: number
      required:
      - currentUsd
      - candidateUsd
      additionalProperties: false
    Created:
      title: Created
      type: object
      properties:
        id:
          type: string
          format: uuid
        requestId:
          type: string
      required:
      - id
      additionalProperties: false
    Decision:
      title: Decision
      type: object
      properties:
        status:
          enum:
          - applied
          - approved
          - expired
          - pending
          - rejected
        note:
          anyOf:
          - type: string
          - type: 'null'
        requestId:
          type: string
      required:
      - status
      - note
      additionalProperties: false
    Decisions:
      title: Decisions
      type: object
      properties:
        checked:
          type: integer
        kept:
          type: integer
        broken:
          type: integer
        stillFailing:
          type: integer
      required:
      - checked
      - kept
      - broken
      - stillFailing
      additionalProperties: false
    Derivation:
      title: Derivation
      type: object
      properties:
        from:
          type: string
        pins:
          $ref: '#/components/schemas/PinSwaps'
        label:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
      required:
      - from
      - pins
      additionalProperties: false
    Done:
      title: Done
      description: An answer with nothing to say.
      type: object
      properties:
        requestId:
          type: string
      required: []
      additionalProperties: false
    DraftingModel:
      title: DraftingModel
      type: object
      properties:
        providerId:
          type: string
          maxLength: 200
          minLength: 1
        model:
          type: string
          maxLength: 200
          minLength: 1
      required:
      - providerId
      - model
      additionalProperties: false
    Empty:
      title: Empty
      type: object
      properties: {}
      required: []
      additionalProperties: false
    Equals:
      title: Equals
      type: object
      properties:
        kind:
          enum:
          - equals
        value: {}
        ignoreCase:
          type: boolean
          default: false
        pointer:
          type: string
          maxLength: 1000
          pattern: ^(/([^~/]|~[01])*)*$
          default: ''
      required:
      - kind
      - value
      additionalProperties: false
    Erased:
      title: Erased
      type: object
      properties:
        candidateIds:
          type: array
          items:
            type: string
            format: uuid
        requestId:
          type: string
      required:
      - candidateIds
      additionalProperties: false
    Error:
      title: Error
      type: object
      properties:
        error:
          $ref: '#/components/schemas/Problem'
        requestId:
          type: string
      required:
      - error
      additionalProperties: false
    EvalCase:
      title: EvalCase
      type: object
      properties:
        input: {}
        expected: {}
        checks:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Equals'
            - $ref: '#/components/schemas/Contains'
            - $ref: '#/components/schemas/NotContains'
            - $ref: '#/components/schemas/Regex'
            - $ref: '#/components/schemas/JsonSchema'
            - $ref: '#/components/schemas/Numeric'
            - $ref: '#/components/schemas/RelevantIds'
            - $ref: '#/components/schemas/ToolCalled'
            - $ref: '#/components/schemas/Rubric'
            discriminator:
              propertyName: kind
              mapping:
                equals: '#/components/schemas/Equals'
                contains: '#/components/schemas/Contains'
                not-contains: '#/components/schemas/NotContains'
                regex: '#/components/schemas/Regex'
                json-schema: '#/components/schemas/JsonSchema'
                numeric: '#/components/schemas/Numeric'
                relevant-ids: '#/components/schemas/RelevantIds'
                tool-called: '#/components/schemas/ToolCalled'
                rubric: '#/components/schemas/Rubric'
          maxItems: 100
          default: []
        mustPass:
          type: boolean
          default: false
        segments:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
          maxItems: 8
          default: []
        corrections:
          type: array
          items:
            $ref: '#/components/schemas/Correction'
          default: []
        output: {}
        subject:
          $ref: '#/components/schemas/Subject'
        items:
          type: array
          items:
            $ref: '#/components/schemas/ItemSummary'
        caseId:
          type: string
          format: uuid
      required:
      - input
      - output
      - subject
      - items
      - caseId
      additionalProperties: false
    EvalRun:
      title: EvalRun
      type: object
      properties:
        runId:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        suiteId:
          type: string
        suiteVersion:
          type: string
        kind:
          type: string
        agentRef:
          $ref: '#/components/schemas/AgentRef'
        status:
          type: string
        dryRun:
          type: boolean
        startedAt:
          type: string
        comparison:
          type: object
        progress:
          $ref: '#/components/schemas/Progress'
        calls:
          type: integer
        spentUsd:
          anyOf:
          - type: number
          - type: 'null'
        completedAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        result:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        error:
          type: string
          default: ''
        correlationId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - runId
      - tenantId
      - projectId
      - suiteId
      - suiteVersion
      - kind
      - agentRef
      - status
      - dryRun
      - startedAt
      - comparison
      - progress
      - calls
      - spentUsd
      additionalProperties: false
    EvalSuite:
      title: EvalSuite
      type: object
      properties:
        id:
          type: string
        tenantId:
          type: string
          format: uuid
        projectId:
          type: string
          format: uuid
        version:
          type: string
        kind:
          type: string
        spec:
          type: object
        description:
          type: string
          default: ''
        requestId:
          type: string
      required:
      - id
      - tenantId
      - projectId
      - version
      - kind
      - spec
      additionalProperties: false
    Evaluate:
      title: Evaluate
      type: object
      properties:
        objective:
          enum:
          - weightedPrecisionAtK
          - weightedYesShare
          default: weightedYesShare
        rule:
          enum:
          - better
          - cheaper
          default: better
        repetitions:
          type: integer
          minimum: 1
          maximum: 10
          default: 1
        k:
          type: integer
          minimum: 1
          maximum: 100
          default: 10
        classWeights:
          enum:
          - as-recorded
          - restricted-only
          default: as-recorded
        reads:
          enum:
          - live
          - recorded
          default: recorded
        sample:
          anyOf:
          - $ref: '#/components/schemas/Sample'
          - type: 'null'
          default: null
        confidence:
          type: number
          minimum: 0.95
          maximum: 0.999999
          default: 0.95
        margin:
          description: The loss that `cheaper` must rule out.
          type: number
          exclusiveMinimum: 0
          maximum: 0.05
          default: 0.05
        stopEarly:
          type: boolean
          default: false
        maxCostUsd:
          anyOf:
          - description: The run stops when its new calls have cost this many dollars.
            type: number
            exclusiveMinimum: 0
            maximum: 1000000.0
          - type: 'null'
          default: null
        suiteId:
          type: string
      required:
      - suiteId
      additionalProperties: false
    Event:
      title: Event
      type: object
      properties:
        id:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        seq:
          type: integer
        createdAt:
          type: string
        action:
          type: string
        actor:
          type: string
        actorName:
          type: string
        subjectType:
          type: string
        subjectId:
          type: string
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        requestId:
          type: string
        data:
          type: object
        previousHash:
          type: string
        hash:
          type: string
      required:
      - id
      - tenantId
      - seq
      - createdAt
      - action
      - actor
      - actorName
      - subjectType
      - subjectId
      - projectId
      - requestId
      - data
      - previousHash
      - hash
      additionalProperties: false
    EvidenceRule:
      title: EvidenceRule
      type: object
      properties:
        minCases:
          anyOf:
          - type: integer
            minimum: 0
          - type: 'null'
          default: null
        minWeight:
          anyOf:
          - type: number
            minimum: 0
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Expectation:
      title: Expectation
      type: object
      properties:
        recalls:
          type: array
          items:
            description: 'Letters, digits and . _ : / -'
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._:/-]{0,199}$(?!\n)
          maxItems: 50
          default: []
        contains:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 10000
              minLength: 1
            maxItems: 50
          - type: string
            maxLength: 10000
            minLength: 1
          default: []
        notContains:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 10000
              minLength: 1
            maxItems: 50
          - type: string
            maxLength: 10000
            minLength: 1
          default: []
      required: []
      additionalProperties: false
    Explanation:
      title: Explanation
      type: object
      properties:
        memory:
          $ref: '#/components/schemas/Memory'
        provenance:
          $ref: '#/components/schemas/Provenance'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        evaluation:
          anyOf:
          - $ref: '#/components/schemas/memory.api.evaluations.Evaluation'
          - type: 'null'
        proposed:
          $ref: '#/components/schemas/Step'
        review:
          anyOf:
          - $ref: '#/components/schemas/Step'
          - type: 'null'
        releases:
          type: array
          items:
            $ref: '#/components/schemas/Step'
        readCount:
          type: integer
        reads:
          type: array
          items:
            $ref: '#/components/schemas/Read'
        requestId:
          type: string
      required:
      - memory
      - provenance
      - findings
      - evaluation
      - proposed
      - review
      - releases
      - readCount
      - reads
      additionalProperties: false
    Facets:
      title: Facets
      type: object
      properties:
        sources:
          type: array
          items:
            type: string
        status_counts:
          type: object
          additionalProperties:
            type: integer
      required:
      - sources
      - status_counts
      additionalProperties: false
    Finding:
      title: Finding
      description: '`critical` quarantines, `warning` calls for a person, and `info`
        is only shown.'
      type: object
      properties:
        ruleId:
          type: string
        severity:
          enum:
          - critical
          - info
          - warning
        message:
          type: string
        evidence:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        path:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        memoryId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
      required:
      - ruleId
      - severity
      - message
      additionalProperties: false
    GateCheck:
      title: GateCheck
      type: object
      properties:
        name:
          type: string
        passed:
          type: boolean
        message:
          type: string
        value:
          anyOf:
          - type: number
          - type: string
          - type: 'null'
          default: null
        threshold:
          anyOf:
          - type: number
          - type: string
          - type: 'null'
          default: null
      required:
      - name
      - passed
      - message
      additionalProperties: false
    GatePolicy:
      title: GatePolicy
      type: object
      properties:
        id:
          type: string
        version:
          type: string
        agentId:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        spec:
          $ref: '#/components/schemas/PolicySpec'
        createdAt:
          type: string
        description:
          type: string
          default: ''
        requestId:
          type: string
      required:
      - id
      - version
      - agentId
      - scope
      - spec
      - createdAt
      additionalProperties: false
    GatePolicyResolution:
      title: GatePolicyResolution
      type: object
      properties:
        policy:
          anyOf:
          - $ref: '#/components/schemas/GatePolicy'
          - type: 'null'
        requestId:
          type: string
      required:
      - policy
      additionalProperties: false
    GivenAnswer:
      title: GivenAnswer
      type: object
      properties:
        runId:
          type: string
        output: {}
        failure:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        error:
          type: string
          default: ''
        costUsd:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        toolCalls:
          type: array
          items:
            $ref: '#/components/schemas/ToolCall'
          default: []
      required:
      - runId
      - output
      additionalProperties: false
    HoldOut:
      title: HoldOut
      type: object
      properties:
        baseline:
          anyOf:
          - type: number
          - type: 'null'
        candidate:
          anyOf:
          - type: number
          - type: 'null'
        delta:
          anyOf:
          - type: number
          - type: 'null'
        spread:
          anyOf:
          - type: number
          - type: 'null'
        paired:
          type: object
        confidence:
          type: number
        use:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - baseline
      - candidate
      - delta
      - spread
      - paired
      - confidence
      - use
      additionalProperties: false
    HttpRunnerSpec:
      title: HttpRunnerSpec
      type: object
      properties:
        kind:
          enum:
          - http
        url:
          type: string
          maxLength: 2000
          minLength: 1
        concurrency:
          type: integer
          minimum: 1
          maximum: 1024
          default: 8
        secret:
          anyOf:
          - description: '`whsec_` and at least 24 random bytes in base64.'
            type: string
            pattern: ^whsec_([A-Za-z0-9+/]{4}){8,32}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$(?!\n)
          - type: 'null'
          default: null
      required:
      - kind
      - url
      additionalProperties: false
    ImprovementBudget:
      title: ImprovementBudget
      type: object
      properties:
        maxCostUsd:
          type: number
        maxCandidates:
          type: integer
      required:
      - maxCostUsd
      - maxCandidates
      additionalProperties: false
    ImprovementPass:
      title: ImprovementPass
      type: object
      properties:
        agentId:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        suiteId:
          type: string
        tiers:
          type: array
          items:
            enum:
            - prompt
            - settings
        rule:
          enum:
          - better
          - cheaper
        objective:
          enum:
          - weightedPrecisionAtK
          - weightedYesShare
        classWeights:
          enum:
          - as-recorded
          - restricted-only
        budget:
          $ref: '#/components/schemas/ImprovementBudget'
        repetitions:
          type: integer
        model:
          anyOf:
          - $ref: '#/components/schemas/DraftingModel'
          - type: 'null'
          default: null
        candidates:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        id:
          type: string
          format: uuid
        fromVersion:
          type: string
        suiteVersion:
          type: string
        requestedBy:
          type: string
        status:
          type: string
        candidatesEvaluated:
          type: integer
        calls:
          type: integer
        costUsd:
          type: string
        comparisons:
          type: array
          items:
            $ref: '#/components/schemas/PassComparison'
        createdAt:
          type: string
        updatedAt:
          type: string
        costNote:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        outcome:
          anyOf:
          - $ref: '#/components/schemas/PassOutcome'
          - type: 'null'
          default: null
        cancelReason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        trigger:
          anyOf:
          - $ref: '#/components/schemas/PassTrigger'
          - type: 'null'
          default: null
        finishedAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - agentId
      - scope
      - suiteId
      - tiers
      - rule
      - objective
      - classWeights
      - budget
      - repetitions
      - id
      - fromVersion
      - suiteVersion
      - requestedBy
      - status
      - candidatesEvaluated
      - calls
      - costUsd
      - comparisons
      - createdAt
      - updatedAt
      additionalProperties: false
    ImprovementSchedule:
      title: ImprovementSchedule
      type: object
      properties:
        agentId:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        suiteId:
          type: string
        tiers:
          type: array
          items:
            enum:
            - prompt
            - settings
        rule:
          enum:
          - better
          - cheaper
        objective:
          enum:
          - weightedPrecisionAtK
          - weightedYesShare
        classWeights:
          enum:
          - as-recorded
          - restricted-only
        budget:
          $ref: '#/components/schemas/ImprovementBudget'
        repetitions:
          type: integer
        model:
          anyOf:
          - $ref: '#/components/schemas/DraftingModel'
          - type: 'null'
          default: null
        candidates:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        id:
          type: string
          format: uuid
        minNewJudgments:
          type: integer
        minHoursBetween:
          type: number
        newJudgments:
          type: integer
        firedAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        problem:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - agentId
      - scope
      - suiteId
      - tiers
      - rule
      - objective
      - classWeights
      - budget
      - repetitions
      - id
      - minNewJudgments
      - minHoursBetween
      - newJudgments
      additionalProperties: false
    ItemRef:
      title: ItemRef
      type: object
      properties:
        key:
          type: string
          maxLength: 400
          minLength: 1
        pointer:
          anyOf:
          - type: string
            maxLength: 1000
            pattern: ^(/([^~/]|~[01])*)*$
          - type: 'null'
          default: null
        rank:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 1000000000
          - type: 'null'
          default: null
      required:
      - key
      additionalProperties: false
    ItemSummary:
      title: ItemSummary
      description: The judgments of one item, summed.
      type: object
      properties:
        key:
          type: string
        pointer:
          type: string
        'yes':
          type: integer
        'no':
          type: integer
        yesWeight:
          type: number
        totalWeight:
          type: number
        restricted:
          $ref: '#/components/schemas/Weights'
        reasons:
          type: array
          items:
            $ref: '#/components/schemas/JudgeReason'
        rank:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - key
      - pointer
      - 'yes'
      - 'no'
      - yesWeight
      - totalWeight
      - restricted
      - reasons
      additionalProperties: false
    JsonSchema:
      title: JsonSchema
      type: object
      properties:
        kind:
          enum:
          - json-schema
        schema:
          type: object
        pointer:
          type: string
          maxLength: 1000
          pattern: ^(/([^~/]|~[01])*)*$
          default: ''
      required:
      - kind
      - schema
      additionalProperties: false
    Judge:
      title: Judge
      type: object
      properties:
        kind:
          type: string
        id:
          type: string
      required:
      - kind
      - id
      additionalProperties: false
    JudgeClass:
      title: JudgeClass
      type: object
      properties:
        id:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        scope:
          anyOf:
          - $ref: '#/components/schemas/WholeTenant'
          - $ref: '#/components/schemas/OneProject'
          - $ref: '#/components/schemas/OneAgent'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/WholeTenant'
              project: '#/components/schemas/OneProject'
              agent: '#/components/schemas/OneAgent'
        name:
          type: string
        weight:
          type: number
        createdAt:
          type: string
        updatedAt:
          type: string
        description:
          type: string
          default: ''
        assertableBy:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        unregisteredAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        providerId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        model:
          type: string
          default: ''
        requestId:
          type: string
      required:
      - id
      - tenantId
      - scope
      - name
      - weight
      - createdAt
      - updatedAt
      additionalProperties: false
    JudgeClassChange:
      title: JudgeClassChange
      type: object
      properties:
        weight:
          anyOf:
          - type: number
            minimum: 0
            maximum: 1000000.0
          - type: 'null'
          default: null
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        assertableBy:
          anyOf:
          - $ref: '#/components/schemas/AssertableBy'
          - type: 'null'
      required: []
      additionalProperties: false
    JudgeClassSpec:
      title: JudgeClassSpec
      type: object
      properties:
        scope:
          anyOf:
          - $ref: '#/components/schemas/WholeTenant'
          - $ref: '#/components/schemas/OneProject'
          - $ref: '#/components/schemas/OneAgent'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/WholeTenant'
              project: '#/components/schemas/OneProject'
              agent: '#/components/schemas/OneAgent'
        name:
          type: string
          maxLength: 100
          minLength: 1
        weight:
          type: number
          minimum: 0
          maximum: 1000000.0
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        assertableBy:
          anyOf:
          - $ref: '#/components/schemas/AssertableBy'
          - type: 'null'
          default: null
      required:
      - scope
      - name
      - weight
      additionalProperties: false
    JudgeNote:
      title: JudgeNote
      type: object
      properties:
        runId:
          type: string
        rubric:
          type: string
        passed:
          anyOf:
          - type: boolean
          - type: 'null'
        reason:
          type: string
      required:
      - runId
      - rubric
      - passed
      - reason
    JudgeReason:
      title: JudgeReason
      type: object
      properties:
        verdict:
          type: string
        reason:
          type: string
        judgeClassId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        restricted:
          type: boolean
          default: false
      required:
      - verdict
      - reason
      additionalProperties: false
    JudgedRun:
      title: JudgedRun
      type: object
      properties:
        runId:
          type: string
          format: uuid
        subject:
          $ref: '#/components/schemas/Subject'
        input: {}
        output: {}
        segments:
          type: array
          items:
            type: object
        capturedAt:
          type: string
        context:
          anyOf:
          - type: object
          - type: 'null'
          default: null
      required:
      - runId
      - subject
      - input
      - output
      - segments
      - capturedAt
      additionalProperties: false
    JudgedRunsSpec:
      title: JudgedRunsSpec
      type: object
      properties:
        version:
          description: The next number when absent.
          anyOf:
          - description: Such as 1.0.0.
            type: string
            pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        agentId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        agentVersion:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        flowId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        since:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          default: null
        until:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          default: null
        judgeClassIds:
          anyOf:
          - type: array
            items:
              type: string
            maxItems: 100
          - type: 'null'
          default: null
        minJudgments:
          type: integer
          minimum: 1
          maximum: 1000000
          default: 1
        segments:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
          maxItems: 8
          default: []
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Judgment:
      title: Judgment
      type: object
      properties:
        id:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        projectId:
          type: string
          format: uuid
        runId:
          type: string
          format: uuid
        subject:
          $ref: '#/components/schemas/Subject'
        item:
          type: object
        verdict:
          type: string
        assertedBy:
          $ref: '#/components/schemas/Judge'
        createdAt:
          type: string
        reason:
          type: string
          default: ''
        correction:
          default: null
        judgeClassId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        restricted:
          type: boolean
          default: false
        participantId:
          type: string
          default: ''
        unregisteredAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        supersededBy:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - tenantId
      - projectId
      - runId
      - subject
      - item
      - verdict
      - assertedBy
      - createdAt
      additionalProperties: false
    JudgmentSpec:
      title: JudgmentSpec
      type: object
      properties:
        runId:
          type: string
        item:
          $ref: '#/components/schemas/ItemRef'
        verdict:
          enum:
          - 'no'
          - 'yes'
        reason:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        judgeClassId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        participantId:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        correction:
          description: The item's right value. It becomes a check on the case.
          default: null
      required:
      - runId
      - item
      - verdict
      additionalProperties: false
    JudgmentWithRun:
      title: JudgmentWithRun
      type: object
      properties:
        id:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        projectId:
          type: string
          format: uuid
        runId:
          type: string
          format: uuid
        subject:
          $ref: '#/components/schemas/Subject'
        item:
          type: object
        verdict:
          type: string
        assertedBy:
          $ref: '#/components/schemas/Judge'
        createdAt:
          type: string
        reason:
          type: string
          default: ''
        correction:
          default: null
        judgeClassId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        restricted:
          type: boolean
          default: false
        participantId:
          type: string
          default: ''
        unregisteredAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        supersededBy:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        run:
          $ref: '#/components/schemas/JudgedRun'
        itemValue: {}
        requestId:
          type: string
      required:
      - id
      - tenantId
      - projectId
      - runId
      - subject
      - item
      - verdict
      - assertedBy
      - createdAt
      - run
      - itemValue
      additionalProperties: false
    KindSpec:
      title: KindSpec
      type: object
      properties:
        kind:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        schema:
          description: The JSON Schema that a payload must satisfy.
          type: object
        title:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        executor_url:
          anyOf:
          - type: string
            maxLength: 2000
            minLength: 1
          - type: 'null'
          default: null
        secret:
          anyOf:
          - description: '`whsec_` and at least 24 random bytes in base64.'
            type: string
            pattern: ^whsec_([A-Za-z0-9+/]{4}){8,32}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$(?!\n)
          - type: 'null'
          default: null
      required:
      - kind
      - schema
      additionalProperties: false
    LivePin:
      title: LivePin
      type: object
      properties:
        agentId:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        version:
          type: string
        promotionId:
          type: string
          format: uuid
        setAt:
          type: string
        withoutEvidence:
          type: boolean
          default: false
      required:
      - agentId
      - scope
      - version
      - promotionId
      - setAt
      additionalProperties: false
    LivePins:
      title: LivePins
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/LivePin'
        hasMore:
          type: boolean
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    LiveVersion:
      title: LiveVersion
      type: object
      properties:
        agentId:
          type: string
        version:
          type: string
        via:
          type: string
        liveScope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        instructions:
          type: string
        parameters:
          type: array
          items:
            type: object
        settings:
          type: object
          additionalProperties:
            type: object
        promptBlockId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        modelSettingsBlockId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - agentId
      - version
      - via
      - liveScope
      - instructions
      - parameters
      - settings
      additionalProperties: false
    Memory:
      title: Memory
      type: object
      properties:
        id:
          type: string
          format: uuid
        namespaceId:
          type: string
          format: uuid
        lineageId:
          type: string
          format: uuid
        candidateId:
          type: string
          format: uuid
        stableKey:
          type: string
        version:
          type: integer
        revision:
          type: integer
        active:
          type: boolean
        endedAs:
          anyOf:
          - type: string
          - type: 'null'
        endedInRevision:
          anyOf:
          - type: integer
          - type: 'null'
        erased:
          type: boolean
        memoryClass:
          type: string
        trustClass:
          type: string
        canonicalText:
          type: string
        payload:
          type: object
        contentDigest:
          type: string
        validUntil:
          anyOf:
          - type: string
          - type: 'null'
        createdAt:
          type: string
        lineage:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Memory'
          - type: 'null'
          default: null
        provenance:
          anyOf:
          - $ref: '#/components/schemas/Provenance'
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - namespaceId
      - lineageId
      - candidateId
      - stableKey
      - version
      - revision
      - active
      - endedAs
      - endedInRevision
      - erased
      - memoryClass
      - trustClass
      - canonicalText
      - payload
      - contentDigest
      - validUntil
      - createdAt
      additionalProperties: false
    MetricRule:
      title: MetricRule
      type: object
      properties:
        name:
          enum:
          - judgedCoverage
          - weightedPrecisionAtK
          - weightedYesShare
        k:
          anyOf:
          - type: integer
            minimum: 1
            maximum: 100
          - type: 'null'
          default: null
        minCandidate:
          anyOf:
          - type: number
            minimum: 0
            maximum: 1
          - type: 'null'
          default: null
        maxDrop:
          anyOf:
          - type: number
            minimum: 0
            maximum: 1
          - type: 'null'
          default: null
      required:
      - name
      additionalProperties: false
    ModelJudgeSpec:
      title: ModelJudgeSpec
      type: object
      properties:
        providerId:
          type: string
        model:
          type: string
          maxLength: 200
          minLength: 1
        restricted:
          description: Whether its verdicts count under `restricted-only`.
          type: boolean
          default: false
      required:
      - providerId
      - model
      additionalProperties: false
    ModelRunnerSpec:
      title: ModelRunnerSpec
      type: object
      properties:
        kind:
          enum:
          - model
        providerId:
          type: string
        model:
          type: string
          maxLength: 200
          minLength: 1
        concurrency:
          type: integer
          minimum: 1
          maximum: 1024
          default: 8
      required:
      - kind
      - providerId
      - model
      additionalProperties: false
    Namespace:
      title: Namespace
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        projectId:
          type: string
          format: uuid
        protected:
          type: boolean
        agentIds:
          type: array
          items:
            type: string
        autoAdvance:
          type: boolean
        autoApprove:
          type: array
          items:
            type: string
        screener:
          anyOf:
          - $ref: '#/components/schemas/Screener'
          - type: 'null'
        revision:
          type: integer
        createdAt:
          type: string
        requestId:
          type: string
      required:
      - id
      - name
      - projectId
      - protected
      - agentIds
      - autoAdvance
      - autoApprove
      - screener
      - revision
      - createdAt
      additionalProperties: false
    NamespaceRevision:
      title: NamespaceRevision
      type: object
      properties:
        namespaceId:
          type: string
          format: uuid
        revision:
          type: integer
        requestId:
          type: string
      required:
      - namespaceId
      - revision
      additionalProperties: false
    NamespaceSpec:
      title: NamespaceSpec
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        protected:
          type: boolean
          default: false
        agentIds:
          type: array
          items:
            description: Letters, digits, dots, dashes and underscores.
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
          maxItems: 20
          default: []
        autoAdvance:
          type: boolean
          default: false
        autoApprove:
          type: array
          items:
            enum:
            - episode
            - fact
            - preference
          default: []
        screener:
          anyOf:
          - $ref: '#/components/schemas/Screener'
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
      required:
      - name
      additionalProperties: false
    NeededApproval:
      title: NeededApproval
      type: object
      properties:
        role:
          type: string
        count:
          type: integer
        separateApprover:
          type: boolean
      required:
      - role
      - count
      - separateApprover
      additionalProperties: false
    NewApp:
      title: NewApp
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        project_id:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - name
      additionalProperties: false
    NewChange:
      title: NewChange
      type: object
      properties:
        blockId:
          type: string
        content:
          $ref: '#/components/schemas/NewContent'
      required:
      - blockId
      - content
      additionalProperties: false
    NewContent:
      title: NewContent
      type: object
      properties:
        values:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        template:
          anyOf:
          - type: string
            maxLength: 500000
            minLength: 1
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    NewEvidence:
      title: NewEvidence
      type: object
      properties:
        judgmentIds:
          anyOf:
          - type: array
            items:
              type: string
              maxLength: 200
              minLength: 1
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    NotContains:
      title: NotContains
      type: object
      properties:
        kind:
          enum:
          - not-contains
        value:
          type: string
          maxLength: 10000
          minLength: 1
        ignoreCase:
          type: boolean
          default: false
        pointer:
          type: string
          maxLength: 1000
          pattern: ^(/([^~/]|~[01])*)*$
          default: ''
      required:
      - kind
      - value
      additionalProperties: false
    NotificationChannel:
      title: NotificationChannel
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        kind:
          type: string
        destination:
          type: string
        events:
          type: array
          items:
            type: string
        enabled:
          type: boolean
        createdAt:
          type: string
        projectId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - name
      - kind
      - destination
      - events
      - enabled
      - createdAt
      additionalProperties: false
    NotificationDelivery:
      title: NotificationDelivery
      type: object
      properties:
        id:
          type: string
          format: uuid
        channelId:
          type: string
          format: uuid
        type:
          type: string
        status:
          type: string
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/Attempt'
        createdAt:
          type: string
        proposalId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        nextAttemptAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - channelId
      - type
      - status
      - attempts
      - createdAt
      additionalProperties: false
    Numeric:
      title: Numeric
      description: Within `tolerance` of the value, or within `relativeTolerance`
        times its size.
      type: object
      properties:
        kind:
          enum:
          - numeric
        value:
          type: number
        tolerance:
          type: number
          minimum: 0
          default: 0.0
        relativeTolerance:
          type: number
          minimum: 0
          default: 0.0
        pointer:
          type: string
          maxLength: 1000
          pattern: ^(/([^~/]|~[01])*)*$
          default: ''
      required:
      - kind
      - value
      additionalProperties: false
    OneAgent:
      title: OneAgent
      type: object
      properties:
        kind:
          enum:
          - agent
        projectId:
          type: string
        agentId:
          type: string
      required:
      - kind
      - projectId
      - agentId
      additionalProperties: false
    OneProject:
      title: OneProject
      type: object
      properties:
        kind:
          enum:
          - project
        projectId:
          type: string
      required:
      - kind
      - projectId
      additionalProperties: false
    Org:
      title: Org
      type: object
      properties:
        id:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        name:
          type: string
        slug:
          type: string
        createdAt:
          type: string
        updatedAt:
          type: string
        requestId:
          type: string
      required:
      - id
      - tenantId
      - name
      - slug
      - createdAt
      - updatedAt
      additionalProperties: false
    OrgScope:
      title: OrgScope
      type: object
      properties:
        kind:
          enum:
          - org
        orgId:
          type: string
          format: uuid
      required:
      - kind
      - orgId
      additionalProperties: false
    OrgSpec:
      title: OrgSpec
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        slug:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
      required:
      - name
      - slug
      additionalProperties: false
    Overrides:
      title: Overrides
      description: Block content that the candidate runs with in place of what it
        pins, by block id.
      type: object
      properties:
        settings:
          type: object
          additionalProperties:
            type: object
          maxProperties: 20
          default: {}
        prompts:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/PromptOverride'
          maxProperties: 1
          default: {}
      required: []
      additionalProperties: false
    Overview:
      title: Overview
      type: object
      properties:
        agents:
          type: integer
        namespaces:
          type: integer
        activeMemories:
          type: integer
        candidates:
          type: object
          additionalProperties:
            type: integer
        evaluations:
          type: object
          additionalProperties:
            type: integer
        proposals:
          type: object
          additionalProperties:
            type: integer
        requestId:
          type: string
      required:
      - agents
      - namespaces
      - activeMemories
      - candidates
      - evaluations
      - proposals
      additionalProperties: false
    Page_Agent_:
      title: Page[Agent]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Agent'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Approval_:
      title: Page[Approval]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Approval'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Block_:
      title: Page[Block]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Block'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Candidate_:
      title: Page[Candidate]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Candidate'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_ComparedCase_:
      title: Page[ComparedCase]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/ComparedCase'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_EvalCase_:
      title: Page[EvalCase]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/EvalCase'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_EvalRun_:
      title: Page[EvalRun]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/EvalRun'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_EvalSuite_:
      title: Page[EvalSuite]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/EvalSuite'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Evaluation_:
      title: Page[Evaluation]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/memory.api.evaluations.Evaluation'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Event_:
      title: Page[Event]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_GatePolicy_:
      title: Page[GatePolicy]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/GatePolicy'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_ImprovementPass_:
      title: Page[ImprovementPass]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/ImprovementPass'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_JudgeClass_:
      title: Page[JudgeClass]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/JudgeClass'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Judgment_:
      title: Page[Judgment]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Judgment'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Memory_:
      title: Page[Memory]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Memory'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Namespace_:
      title: Page[Namespace]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Namespace'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_NotificationChannel_:
      title: Page[NotificationChannel]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/NotificationChannel'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_NotificationDelivery_:
      title: Page[NotificationDelivery]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/NotificationDelivery'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Org_:
      title: Page[Org]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Org'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Project_:
      title: Page[Project]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Project'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Promotion_:
      title: Page[Promotion]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Promotion'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Proposal_:
      title: Page[Proposal]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Proposal'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Provider_:
      title: Page[Provider]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Provider'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Read_:
      title: Page[Read]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Read'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_Scenario_:
      title: Page[Scenario]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Scenario'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Page_SourceKey_:
      title: Page[SourceKey]
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/SourceKey'
        hasMore:
          type: boolean
        nextCursor:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - data
      - hasMore
      additionalProperties: false
    Paired:
      title: Paired
      description: The mean per-case difference and its one-sided bounds. `fixed`,
        `broken` and `unknown` count cases.
      type: object
      properties:
        current:
          type: number
        delta:
          type: number
        lower:
          type: number
        upper:
          type: number
        fixed:
          type: integer
        broken:
          type: integer
        unknown:
          type: integer
      required:
      - current
      - delta
      - lower
      - upper
      - fixed
      - broken
      - unknown
      additionalProperties: false
    Parameter:
      title: Parameter
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        type:
          enum:
          - boolean
          - date
          - number
          - string
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        required:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        default: {}
      required:
      - name
      - type
      additionalProperties: false
    PassBudget:
      title: PassBudget
      type: object
      properties:
        maxCostUsd:
          type: number
          exclusiveMinimum: 0
          maximum: 100
          default: 5.0
        maxCandidates:
          type: integer
          minimum: 1
          maximum: 200
          default: 30
      required: []
      additionalProperties: false
    PassComparison:
      title: PassComparison
      type: object
      properties:
        role:
          type: string
        part:
          enum:
          - hold-out
          - search
        evalRunId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        blockId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        changed:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        score:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        cases:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        failed:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        refused:
          type: array
          items:
            $ref: '#/components/schemas/Refusal'
          default: []
        hypothesis:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - role
      - part
      additionalProperties: false
    PassOutcome:
      title: PassOutcome
      type: object
      properties:
        kind:
          type: string
        proposalId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        reason:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        holdOut:
          anyOf:
          - $ref: '#/components/schemas/HoldOut'
          - type: 'null'
          default: null
        message:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - kind
      additionalProperties: false
    PassSpec:
      title: PassSpec
      type: object
      properties:
        tiers:
          type: array
          items:
            enum:
            - prompt
            - settings
          maxItems: 1
          minItems: 1
        rule:
          enum:
          - better
          - cheaper
          default: better
        objective:
          enum:
          - weightedPrecisionAtK
          - weightedYesShare
          default: weightedYesShare
        classWeights:
          enum:
          - as-recorded
          - restricted-only
          default: restricted-only
        budget:
          $ref: '#/components/schemas/PassBudget'
        model:
          description: 'For a prompt pass: the model that drafts.'
          anyOf:
          - $ref: '#/components/schemas/DraftingModel'
          - type: 'null'
          default: null
        candidates:
          description: 'For a prompt pass: how many drafts.'
          type: integer
          minimum: 1
          maximum: 5
          default: 3
        repetitions:
          description: Of the proof. The search replays each case once.
          type: integer
          minimum: 1
          maximum: 10
          default: 1
        agentId:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        suiteId:
          type: string
        fromVersion:
          description: The version that serves the scope when absent.
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - agentId
      - scope
      - suiteId
      additionalProperties: false
    PassTrigger:
      title: PassTrigger
      type: object
      properties:
        triggerId:
          type: string
          format: uuid
        fireId:
          type: string
          format: uuid
      required:
      - triggerId
      - fireId
      additionalProperties: false
    PinSwaps:
      title: PinSwaps
      type: object
      properties:
        prompts:
          anyOf:
          - type: object
            additionalProperties:
              type: string
          - type: 'null'
          default: null
        settings:
          anyOf:
          - type: object
            additionalProperties:
              type: string
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    PolicyDraft:
      title: PolicyDraft
      type: object
      properties:
        id:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        version:
          description: Such as 1.0.0.
          type: string
          pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
        agentId:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        spec:
          $ref: '#/components/schemas/PolicySpec'
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
      required:
      - id
      - version
      - agentId
      - scope
      - spec
      additionalProperties: false
    PolicyRef:
      title: PolicyRef
      type: object
      properties:
        id:
          type: string
        version:
          type: string
      required:
      - id
      - version
      additionalProperties: false
    PolicySpec:
      title: PolicySpec
      description: Adds to the verdict and the one approval that every promotion needs;
        only `waive` takes away.
      type: object
      properties:
        comparison:
          anyOf:
          - $ref: '#/components/schemas/ComparisonRule'
          - type: 'null'
          default: null
        evidence:
          anyOf:
          - $ref: '#/components/schemas/EvidenceRule'
          - type: 'null'
          default: null
        metrics:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/MetricRule'
            maxItems: 20
          - type: 'null'
          default: null
        replay:
          anyOf:
          - $ref: '#/components/schemas/ReplayRule'
          - type: 'null'
          default: null
        approvals:
          anyOf:
          - $ref: '#/components/schemas/ApprovalRule'
          - type: 'null'
          default: null
        onlyRestrictedClasses:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        waive:
          anyOf:
          - type: array
            items:
              enum:
              - approval
              - verdict
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Price:
      title: Price
      description: US dollars for a million tokens.
      type: object
      properties:
        input:
          type: number
          minimum: 0
          maximum: 1000000.0
        output:
          type: number
          minimum: 0
          maximum: 1000000.0
        cachedInput:
          anyOf:
          - type: number
            minimum: 0
            maximum: 1000000.0
          - type: 'null'
          default: null
      required:
      - input
      - output
      additionalProperties: false
    Principal:
      title: Principal
      type: object
      properties:
        kind:
          type: string
        id:
          type: string
      required:
      - kind
      - id
      additionalProperties: false
    Problem:
      title: Problem
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        requestId:
          type: string
        details:
          anyOf:
          - type: object
          - type: 'null'
          default: null
      required:
      - code
      - message
      - requestId
      additionalProperties: false
    Progress:
      title: Progress
      description: In cases.
      type: object
      properties:
        done:
          type: integer
        total:
          type: integer
      required:
      - done
      - total
      additionalProperties: false
    Project:
      title: Project
      type: object
      properties:
        id:
          type: string
          format: uuid
        tenantId:
          type: string
          format: uuid
        name:
          type: string
        slug:
          type: string
        createdAt:
          type: string
        updatedAt:
          type: string
        isDefault:
          type: boolean
        orgId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        description:
          type: string
          default: ''
        requestId:
          type: string
      required:
      - id
      - tenantId
      - name
      - slug
      - createdAt
      - updatedAt
      - isDefault
      additionalProperties: false
    ProjectScope:
      title: ProjectScope
      type: object
      properties:
        kind:
          enum:
          - project
        projectId:
          type: string
          format: uuid
      required:
      - kind
      - projectId
      additionalProperties: false
    ProjectSpec:
      title: ProjectSpec
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        slug:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        description:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          default: null
        orgId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        isDefault:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
      required:
      - name
      - slug
      additionalProperties: false
    Promote:
      title: Promote
      type: object
      properties:
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        reason:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
        version:
          type: string
        evalRunId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        expiresIn:
          anyOf:
          - description: Seconds until it expires undecided.
            type: integer
            minimum: 1
            maximum: 31536000
          - type: 'null'
          default: null
      required:
      - scope
      - version
      additionalProperties: false
    Promotion:
      title: Promotion
      type: object
      properties:
        id:
          type: string
          format: uuid
        agentId:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        action:
          type: string
        fromVersion:
          anyOf:
          - type: string
          - type: 'null'
        toVersion:
          anyOf:
          - type: string
          - type: 'null'
        requestedBy:
          $ref: '#/components/schemas/Principal'
        createdAt:
          type: string
        policy:
          anyOf:
          - $ref: '#/components/schemas/PolicyRef'
          - type: 'null'
        reason:
          type: string
          default: ''
        evalRunId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        status:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        checks:
          type: array
          items:
            $ref: '#/components/schemas/GateCheck'
          default: []
        approvalId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        resolvedAt:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        withoutEvidence:
          type: boolean
          default: false
        requestId:
          type: string
      required:
      - id
      - agentId
      - scope
      - action
      - fromVersion
      - toVersion
      - requestedBy
      - createdAt
      - policy
      additionalProperties: false
    PromotionCheck:
      title: PromotionCheck
      type: object
      properties:
        outcome:
          enum:
          - gate-failed
          - needs-approval
          - would-promote
        policy:
          anyOf:
          - $ref: '#/components/schemas/PolicyRef'
          - type: 'null'
        checks:
          type: array
          items:
            $ref: '#/components/schemas/GateCheck'
        approval:
          anyOf:
          - $ref: '#/components/schemas/NeededApproval'
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - outcome
      - policy
      - checks
      additionalProperties: false
    PromotionSpec:
      title: PromotionSpec
      type: object
      properties:
        reviewId:
          type: string
          format: uuid
        reason:
          type: string
          maxLength: 2000
          pattern: \S
        stableKey:
          anyOf:
          - description: 'Letters, digits and . _ : / -'
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._:/-]{0,199}$(?!\n)
          - type: 'null'
          default: null
      required:
      - reviewId
      - reason
      additionalProperties: false
    PromptOverride:
      title: PromptOverride
      type: object
      properties:
        template:
          type: string
          maxLength: 500000
          minLength: 1
      required:
      - template
      additionalProperties: false
    PromptRef:
      title: PromptRef
      type: object
      properties:
        prompt:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        version:
          description: Such as 1.2.0 or ^1.0.0.
          type: string
          maxLength: 100
          minLength: 1
      required:
      - prompt
      - version
      additionalProperties: false
    Proposal:
      title: Proposal
      type: object
      properties:
        id:
          type: string
          format: uuid
        agentId:
          type: string
        fromVersion:
          type: string
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        tier:
          enum:
          - prompt-block
          - settings-block
        change:
          $ref: '#/components/schemas/ProposalChange'
        hypothesis:
          type: string
        drafter:
          type: object
        status:
          enum:
          - draft
          - evaluated
          - evaluating
          - evaluation-failed
          - expired
          - in-review
          - not-better
          - promoted
          - refused
          - rejected
          - rolled-back
          - superseded
          - withdrawn
        createdAt:
          type: string
        updatedAt:
          type: string
        evidence:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        candidate:
          anyOf:
          - $ref: '#/components/schemas/ProposalCandidate'
          - type: 'null'
          default: null
        evaluation:
          anyOf:
          - $ref: '#/components/schemas/evaluations.api.evaluation.Evaluation'
          - type: 'null'
          default: null
        promotion:
          anyOf:
          - $ref: '#/components/schemas/ProposalPromotion'
          - type: 'null'
          default: null
        rolledBack:
          anyOf:
          - $ref: '#/components/schemas/RolledBack'
          - type: 'null'
          default: null
        withdrawn:
          anyOf:
          - $ref: '#/components/schemas/Withdrawn'
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - agentId
      - fromVersion
      - scope
      - tier
      - change
      - hypothesis
      - drafter
      - status
      - createdAt
      - updatedAt
      additionalProperties: false
    ProposalCandidate:
      title: ProposalCandidate
      type: object
      properties:
        agentVersion:
          type: string
        blockVersion:
          type: string
        pinsDigest:
          type: string
      required:
      - agentVersion
      - blockVersion
      - pinsDigest
      additionalProperties: false
    ProposalChange:
      title: ProposalChange
      type: object
      properties:
        blockId:
          type: string
        fromVersion:
          type: string
        content:
          type: object
      required:
      - blockId
      - fromVersion
      - content
      additionalProperties: false
    ProposalPromotion:
      title: ProposalPromotion
      type: object
      properties:
        id:
          type: string
          format: uuid
        status:
          type: string
        approvalId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        liveNow:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        withoutEvidence:
          type: boolean
          default: false
      required:
      - id
      - status
      additionalProperties: false
    Provenance:
      title: Provenance
      type: object
      properties:
        provenanceVerified:
          type: boolean
        claimSigned:
          type: boolean
        keyRevoked:
          type: boolean
        source:
          type: object
      required:
      - provenanceVerified
      - claimSigned
      - keyRevoked
      - source
      additionalProperties: false
    Provider:
      title: Provider
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        hasApiKey:
          type: boolean
        prices:
          type: object
        concurrency:
          type: integer
        baseUrl:
          type: string
          default: ''
        requestId:
          type: string
      required:
      - id
      - kind
      - hasApiKey
      - prices
      - concurrency
      additionalProperties: false
    ProviderSpec:
      title: ProviderSpec
      type: object
      properties:
        id:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        kind:
          enum:
          - anthropic
          - openai
        baseUrl:
          anyOf:
          - type: string
            maxLength: 2000
            minLength: 1
          - type: 'null'
          default: null
        apiKey:
          anyOf:
          - type: string
            pattern: ^[!-~]{0,2000}$(?!\n)
          - type: 'null'
          default: null
        prices:
          anyOf:
          - description: By model.
            type: object
            additionalProperties:
              $ref: '#/components/schemas/Price'
          - type: 'null'
          default: null
        concurrency:
          type: integer
          minimum: 1
          maximum: 1024
          default: 32
      required:
      - id
      - kind
      additionalProperties: false
    PublishedAgent:
      title: PublishedAgent
      type: object
      properties:
        agentId:
          type: string
        version:
          type: string
        requestId:
          type: string
      required:
      - agentId
      - version
      additionalProperties: false
    PublishedBlock:
      title: PublishedBlock
      type: object
      properties:
        blockId:
          type: string
        version:
          type: string
        requestId:
          type: string
      required:
      - blockId
      - version
      additionalProperties: false
    PublishedSuite:
      title: PublishedSuite
      type: object
      properties:
        suiteId:
          type: string
        version:
          type: string
        kind:
          type: string
        caseCount:
          type: integer
        truncated:
          type: boolean
        requestId:
          type: string
      required:
      - suiteId
      - version
      - kind
      - caseCount
      - truncated
      additionalProperties: false
    Read:
      title: Read
      type: object
      properties:
        id:
          type: string
          format: uuid
        agentId:
          anyOf:
          - type: string
          - type: 'null'
        reader:
          type: string
        readerName:
          type: string
        revision:
          type: integer
        query:
          type: string
        purpose:
          type: string
        createdAt:
          type: string
      required:
      - id
      - agentId
      - reader
      - readerName
      - revision
      - query
      - purpose
      - createdAt
      additionalProperties: false
    Recall:
      title: Recall
      type: object
      properties:
        memoryIds:
          type: array
          items:
            type: string
            format: uuid
        failures:
          type: array
          items:
            type: string
      required:
      - memoryIds
      - failures
      additionalProperties: false
    Recalled:
      title: Recalled
      description: A memory as an agent receives it.
      type: object
      properties:
        id:
          type: string
          format: uuid
        lineageId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        candidateId:
          type: string
          format: uuid
        stableKey:
          type: string
        version:
          type: integer
        memoryClass:
          type: string
        trustClass:
          type: string
        canonicalText:
          type: string
        payload:
          type: object
        validUntil:
          anyOf:
          - type: string
          - type: 'null'
        score:
          type: number
      required:
      - id
      - lineageId
      - candidateId
      - stableKey
      - version
      - memoryClass
      - trustClass
      - canonicalText
      - payload
      - validUntil
      - score
      additionalProperties: false
    RecordedRun:
      title: RecordedRun
      type: object
      properties:
        id:
          type: string
          format: uuid
        agentVersion:
          type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/ItemRef'
        requestId:
          type: string
      required:
      - id
      - agentVersion
      - items
      additionalProperties: false
    Refusal:
      title: Refusal
      type: object
      properties:
        path:
          type: string
        message:
          type: string
      required:
      - path
      - message
      additionalProperties: false
    Regex:
      title: Regex
      description: Matches anywhere in the text, in linear time (RE2 syntax). With
        `negate` it must match nowhere.
      type: object
      properties:
        kind:
          enum:
          - regex
        pattern:
          type: string
          maxLength: 2000
          minLength: 1
        negate:
          type: boolean
          default: false
        pointer:
          type: string
          maxLength: 1000
          pattern: ^(/([^~/]|~[01])*)*$
          default: ''
      required:
      - kind
      - pattern
      additionalProperties: false
    Released:
      title: Released
      type: object
      properties:
        memoryVersionId:
          type: string
          format: uuid
        lineageId:
          type: string
          format: uuid
        candidateId:
          type: string
          format: uuid
        revision:
          type: integer
        version:
          type: integer
        active:
          type: boolean
        requestId:
          type: string
      required:
      - memoryVersionId
      - lineageId
      - candidateId
      - revision
      - version
      - active
      additionalProperties: false
    RelevantIds:
      title: RelevantIds
      description: 'Judges each ranked item by itself: yes when its own id, or the
        item itself, is listed.'
      type: object
      properties:
        kind:
          enum:
          - relevant-ids
        ids:
          type: array
          items:
            anyOf:
            - type: string
            - type: integer
          maxItems: 10000
          minItems: 1
      required:
      - kind
      - ids
      additionalProperties: false
    Replay:
      title: Replay
      type: object
      properties:
        agentId:
          type: string
        baseline:
          $ref: '#/components/schemas/Reply'
        candidate:
          $ref: '#/components/schemas/Reply'
        answerChanged:
          type: boolean
        toolCallsChanged:
          type: boolean
      required:
      - agentId
      - baseline
      - candidate
      - answerChanged
      - toolCallsChanged
      additionalProperties: false
    ReplayRule:
      title: ReplayRule
      description: A limit that is left out is 0.
      type: object
      properties:
        maxDiverged:
          anyOf:
          - type: integer
            minimum: 0
          - type: 'null'
          default: null
        maxErrors:
          anyOf:
          - type: integer
            minimum: 0
          - type: 'null'
          default: null
        maxRefusedWrites:
          anyOf:
          - type: integer
            minimum: 0
          - type: 'null'
          default: null
        maxStopped:
          anyOf:
          - type: integer
            minimum: 0
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Reply:
      title: Reply
      type: object
      properties:
        output: {}
        toolCalls:
          type: array
          items:
            $ref: '#/components/schemas/ToolCall'
        failures:
          type: array
          items:
            type: string
        error:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - output
      - toolCalls
      - failures
      additionalProperties: false
    RequestReview:
      title: RequestReview
      type: object
      properties:
        reason:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
        withoutEvidence:
          description: For an admin, with a `reason`.
          type: boolean
          default: false
        expiresIn:
          anyOf:
          - description: Seconds until it expires undecided.
            type: integer
            minimum: 1
            maximum: 31536000
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    RescoreEvalRun:
      title: RescoreEvalRun
      type: object
      properties:
        projectId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Result:
      title: Result
      description: One scenario, or one real query, without the candidate and with
        it.
      type: object
      properties:
        scenarioId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        name:
          type: string
        query:
          type: string
        outcome:
          enum:
          - changed
          - failing
          - fixed
          - passing
          - regressed
          - unchanged
        baseline:
          $ref: '#/components/schemas/Recall'
        candidate:
          $ref: '#/components/schemas/Recall'
        replays:
          type: array
          items:
            $ref: '#/components/schemas/Replay'
        unknown:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - scenarioId
      - name
      - query
      - outcome
      - baseline
      - candidate
      - replays
      additionalProperties: false
    ResumeEvalRun:
      title: ResumeEvalRun
      type: object
      properties:
        maxCostUsd:
          anyOf:
          - description: The run stops when its new calls have cost this many dollars.
            type: number
            exclusiveMinimum: 0
            maximum: 1000000.0
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    ReviewDecision:
      title: ReviewDecision
      type: object
      properties:
        id:
          type: string
          format: uuid
        approvalId:
          type: string
          format: uuid
        decision:
          type: string
        reviewerId:
          type: string
          format: uuid
        reviewerRoleAtDecision:
          type: string
        decidedAt:
          type: string
        decidedBy:
          type: string
        deciderName:
          type: string
        rationale:
          type: string
          default: ''
      required:
      - id
      - approvalId
      - decision
      - reviewerId
      - reviewerRoleAtDecision
      - decidedAt
      - decidedBy
      - deciderName
      additionalProperties: false
    ReviewSpec:
      title: ReviewSpec
      type: object
      properties:
        decision:
          enum:
          - approved
          - quarantined
          - rejected
        reason:
          type: string
          maxLength: 2000
          pattern: \S
        evaluationRunId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
      required:
      - decision
      - reason
      additionalProperties: false
    Reviewed:
      title: Reviewed
      type: object
      properties:
        reviewId:
          type: string
          format: uuid
        candidateId:
          type: string
          format: uuid
        evaluationRunId:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
        decision:
          type: string
        state:
          type: string
        requestId:
          type: string
      required:
      - reviewId
      - candidateId
      - evaluationRunId
      - decision
      - state
      additionalProperties: false
    Rollback:
      title: Rollback
      type: object
      properties:
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        reason:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
        toVersion:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - scope
      additionalProperties: false
    RollbackSpec:
      title: RollbackSpec
      type: object
      properties:
        targetVersionId:
          type: string
          format: uuid
        reason:
          type: string
          maxLength: 2000
          pattern: \S
      required:
      - targetVersionId
      - reason
      additionalProperties: false
    RolledBack:
      title: RolledBack
      type: object
      properties:
        at:
          type: string
        promotionId:
          type: string
          format: uuid
        by:
          type: string
        reason:
          type: string
          default: ''
      required:
      - at
      - promotionId
      - by
      additionalProperties: false
    Rubric:
      title: Rubric
      description: A requirement in words, which a model judges.
      type: object
      properties:
        kind:
          enum:
          - rubric
        rubric:
          type: string
          maxLength: 10000
          minLength: 1
      required:
      - kind
      - rubric
      additionalProperties: false
    RunSpec:
      title: RunSpec
      type: object
      properties:
        agentId:
          type: string
        input: {}
        output: {}
        agentVersion:
          anyOf:
          - description: Such as 1.0.0.
            type: string
            pattern: ^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$(?!\n)
          - type: 'null'
          default: null
        projectId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        segments:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
          maxItems: 8
          default: []
        costUsd:
          anyOf:
          - type: number
            minimum: 0
            maximum: 1000000.0
          - type: 'null'
          default: null
      required:
      - agentId
      - input
      - output
      additionalProperties: false
    Runner:
      title: Runner
      type: object
      properties:
        agentId:
          type: string
        kind:
          type: string
        concurrency:
          type: integer
        savedAt:
          type: string
        url:
          type: string
          default: ''
        providerId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        model:
          type: string
          default: ''
        requestId:
          type: string
      required:
      - agentId
      - kind
      - concurrency
      - savedAt
      additionalProperties: false
    Sample:
      title: Sample
      type: object
      properties:
        part:
          enum:
          - hold-out
          - search
        seed:
          type: string
          maxLength: 200
          minLength: 1
        holdOutShare:
          type: number
          minimum: 0.1
          maximum: 0.9
      required:
      - part
      - seed
      - holdOutShare
      additionalProperties: false
    Scenario:
      title: Scenario
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        query:
          type: string
          maxLength: 4000
          pattern: \S
        expect:
          $ref: '#/components/schemas/Expectation'
        checks:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Equals'
            - $ref: '#/components/schemas/Contains'
            - $ref: '#/components/schemas/NotContains'
            - $ref: '#/components/schemas/Regex'
            - $ref: '#/components/schemas/JsonSchema'
            - $ref: '#/components/schemas/Numeric'
            - $ref: '#/components/schemas/RelevantIds'
            - $ref: '#/components/schemas/ToolCalled'
            - $ref: '#/components/schemas/Rubric'
            discriminator:
              propertyName: kind
              mapping:
                equals: '#/components/schemas/Equals'
                contains: '#/components/schemas/Contains'
                not-contains: '#/components/schemas/NotContains'
                regex: '#/components/schemas/Regex'
                json-schema: '#/components/schemas/JsonSchema'
                numeric: '#/components/schemas/Numeric'
                relevant-ids: '#/components/schemas/RelevantIds'
                tool-called: '#/components/schemas/ToolCalled'
                rubric: '#/components/schemas/Rubric'
          maxItems: 50
          default: []
        limit:
          type: integer
          minimum: 1
          maximum: 100
          default: 10
        id:
          type: string
          format: uuid
        requestId:
          type: string
      required:
      - name
      - query
      - id
      additionalProperties: false
    ScenarioSpec:
      title: ScenarioSpec
      type: object
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
        query:
          type: string
          maxLength: 4000
          pattern: \S
        expect:
          $ref: '#/components/schemas/Expectation'
        checks:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Equals'
            - $ref: '#/components/schemas/Contains'
            - $ref: '#/components/schemas/NotContains'
            - $ref: '#/components/schemas/Regex'
            - $ref: '#/components/schemas/JsonSchema'
            - $ref: '#/components/schemas/Numeric'
            - $ref: '#/components/schemas/RelevantIds'
            - $ref: '#/components/schemas/ToolCalled'
            - $ref: '#/components/schemas/Rubric'
            discriminator:
              propertyName: kind
              mapping:
                equals: '#/components/schemas/Equals'
                contains: '#/components/schemas/Contains'
                not-contains: '#/components/schemas/NotContains'
                regex: '#/components/schemas/Regex'
                json-schema: '#/components/schemas/JsonSchema'
                numeric: '#/components/schemas/Numeric'
                relevant-ids: '#/components/schemas/RelevantIds'
                tool-called: '#/components/schemas/ToolCalled'
                rubric: '#/components/schemas/Rubric'
          maxItems: 50
          default: []
        limit:
          type: integer
          minimum: 1
          maximum: 100
          default: 10
      required:
      - name
      - query
      additionalProperties: false
    ScheduleSpec:
      title: ScheduleSpec
      type: object
      properties:
        tiers:
          type: array
          items:
            enum:
            - prompt
            - settings
          maxItems: 1
          minItems: 1
        rule:
          enum:
          - better
          - cheaper
          default: better
        objective:
          enum:
          - weightedPrecisionAtK
          - weightedYesShare
          default: weightedYesShare
        classWeights:
          enum:
          - as-recorded
          - restricted-only
          default: restricted-only
        budget:
          $ref: '#/components/schemas/PassBudget'
        model:
          description: 'For a prompt pass: the model that drafts.'
          anyOf:
          - $ref: '#/components/schemas/DraftingModel'
          - type: 'null'
          default: null
        candidates:
          description: 'For a prompt pass: how many drafts.'
          type: integer
          minimum: 1
          maximum: 5
          default: 3
        repetitions:
          description: Of the proof. The search replays each case once.
          type: integer
          minimum: 1
          maximum: 10
          default: 1
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        suiteId:
          description: Gets a new version from the judgments before each pass.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        minNewJudgments:
          type: integer
          minimum: 1
          maximum: 100000
          default: 50
        minHoursBetween:
          type: number
          minimum: 0
          maximum: 8760
          default: 24
      required:
      - scope
      - suiteId
      additionalProperties: false
    Screened:
      title: Screened
      type: object
      properties:
        candidateId:
          type: string
          format: uuid
        state:
          type: string
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        requestId:
          type: string
      required:
      - candidateId
      - state
      - findings
      additionalProperties: false
    Screener:
      title: Screener
      type: object
      properties:
        providerId:
          description: Letters, digits, dots, dashes and underscores.
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$(?!\n)
        model:
          type: string
          maxLength: 200
          minLength: 1
      required:
      - providerId
      - model
      additionalProperties: false
    Script:
      title: Script
      type: object
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        language:
          type: string
        content:
          type: string
        version:
          type: integer
      required:
      - id
      - name
      - language
      - content
      - version
      additionalProperties: false
    Scripts:
      title: Scripts
      type: object
      properties:
        scripts:
          type: array
          items:
            $ref: '#/components/schemas/Script'
        requestId:
          type: string
      required:
      - scripts
      additionalProperties: false
    SearchResult:
      title: SearchResult
      type: object
      properties:
        namespaceId:
          type: string
          format: uuid
        revision:
          type: integer
        readReceiptId:
          type: string
          format: uuid
        memories:
          type: array
          items:
            $ref: '#/components/schemas/Recalled'
        requestId:
          type: string
      required:
      - namespaceId
      - revision
      - readReceiptId
      - memories
      additionalProperties: false
    SearchSpec:
      title: SearchSpec
      type: object
      properties:
        namespaceId:
          type: string
          format: uuid
        query:
          type: string
          maxLength: 4000
          pattern: \S
        purpose:
          type: string
          maxLength: 500
          default: ''
        agentId:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        revision:
          anyOf:
          - type: integer
            minimum: 0
            maximum: 2147483647
          - type: 'null'
          default: null
        limit:
          type: integer
          minimum: 1
          maximum: 100
          default: 10
      required:
      - namespaceId
      - query
      additionalProperties: false
    SeenRevision:
      title: SeenRevision
      type: object
      properties:
        namespaceId:
          type: string
          format: uuid
        namespace:
          type: string
        revision:
          type: integer
        currentRevision:
          type: integer
        readAt:
          type: string
      required:
      - namespaceId
      - namespace
      - revision
      - currentRevision
      - readAt
      additionalProperties: false
    Segment:
      title: Segment
      type: object
      properties:
        key:
          type: string
          pattern: ^[a-z][a-z0-9_-]{0,63}$(?!\n)
        value:
          type: string
          maxLength: 256
          minLength: 1
      required:
      - key
      - value
      additionalProperties: false
    SegmentScope:
      title: SegmentScope
      type: object
      properties:
        kind:
          enum:
          - segment
        projectId:
          type: string
          format: uuid
        path:
          type: array
          items:
            $ref: '#/components/schemas/Segment'
          maxItems: 8
          minItems: 1
      required:
      - kind
      - projectId
      - path
      additionalProperties: false
    SetupStep:
      title: SetupStep
      type: object
      properties:
        id:
          type: string
        done:
          type: boolean
        how:
          type: string
      required:
      - id
      - done
      - how
      additionalProperties: false
    Source:
      title: Source
      type: object
      properties:
        id:
          type: string
          maxLength: 200
          minLength: 1
        sourceType:
          enum:
          - api
          - document
          - message
          - operator
          - system
          - tool
        content:
          type: string
          maxLength: 200000
          minLength: 1
        contentDigest:
          description: The SHA-256 of `content` in UTF-8.
          type: string
          pattern: ^[0-9a-f]{64}$(?!\n)
        sourceUri:
          anyOf:
          - type: string
            maxLength: 2000
            minLength: 1
          - type: 'null'
          default: null
        signatureIdentity:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        signatureKeyId:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
        signatureAlgorithm:
          anyOf:
          - enum:
            - ed25519
          - type: 'null'
          default: null
        signature:
          anyOf:
          - type: string
            maxLength: 400
            minLength: 1
          - type: 'null'
          default: null
        validUntil:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          default: null
      required:
      - id
      - sourceType
      - content
      - contentDigest
      additionalProperties: false
    SourceKey:
      title: SourceKey
      type: object
      properties:
        identity:
          type: string
          maxLength: 200
          minLength: 1
        keyId:
          type: string
          maxLength: 200
          minLength: 1
        publicKey:
          type: string
          maxLength: 400
          minLength: 1
        id:
          type: string
          format: uuid
        createdAt:
          type: string
        revokedAt:
          anyOf:
          - type: string
          - type: 'null'
        requestId:
          type: string
      required:
      - identity
      - keyId
      - publicKey
      - id
      - createdAt
      - revokedAt
      additionalProperties: false
    SourceKeySpec:
      title: SourceKeySpec
      type: object
      properties:
        identity:
          type: string
          maxLength: 200
          minLength: 1
        keyId:
          type: string
          maxLength: 200
          minLength: 1
        publicKey:
          type: string
          maxLength: 400
          minLength: 1
      required:
      - identity
      - keyId
      - publicKey
      additionalProperties: false
    StartEvalRun:
      title: StartEvalRun
      type: object
      properties:
        objective:
          enum:
          - weightedPrecisionAtK
          - weightedYesShare
          default: weightedYesShare
        rule:
          enum:
          - better
          - cheaper
          default: better
        repetitions:
          type: integer
          minimum: 1
          maximum: 10
          default: 1
        k:
          type: integer
          minimum: 1
          maximum: 100
          default: 10
        classWeights:
          enum:
          - as-recorded
          - restricted-only
          default: as-recorded
        reads:
          enum:
          - live
          - recorded
          default: recorded
        sample:
          anyOf:
          - $ref: '#/components/schemas/Sample'
          - type: 'null'
          default: null
        confidence:
          type: number
          minimum: 0.95
          maximum: 0.999999
          default: 0.95
        margin:
          description: The loss that `cheaper` must rule out.
          type: number
          exclusiveMinimum: 0
          maximum: 0.05
          default: 0.05
        stopEarly:
          type: boolean
          default: false
        maxCostUsd:
          anyOf:
          - description: The run stops when its new calls have cost this many dollars.
            type: number
            exclusiveMinimum: 0
            maximum: 1000000.0
          - type: 'null'
          default: null
        agentRef:
          $ref: '#/components/schemas/AgentRef'
        projectId:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        baseline:
          enum:
          - recorded
          default: recorded
        overrides:
          anyOf:
          - $ref: '#/components/schemas/Overrides'
          - type: 'null'
          default: null
        dryRun:
          type: boolean
          default: false
        correlationId:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          default: null
      required:
      - agentRef
      additionalProperties: false
    Started:
      title: Started
      type: object
      properties:
        candidateId:
          type: string
          format: uuid
        evaluationRunId:
          type: string
          format: uuid
        status:
          type: string
        requestId:
          type: string
      required:
      - candidateId
      - evaluationRunId
      - status
      additionalProperties: false
    StartedEvalRun:
      title: StartedEvalRun
      type: object
      properties:
        runId:
          type: string
          format: uuid
        dryRunPreview:
          anyOf:
          - type: object
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - runId
      additionalProperties: false
    Step:
      title: Step
      type: object
      properties:
        action:
          type: string
        actor:
          type: string
        actorName:
          type: string
        reason:
          type: string
        at:
          type: string
        id:
          anyOf:
          - type: string
            format: uuid
          - type: 'null'
          default: null
        revision:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
      required:
      - action
      - actor
      - actorName
      - reason
      - at
      additionalProperties: false
    Subject:
      title: Subject
      type: object
      properties:
        kind:
          enum:
          - agent
        id:
          type: string
        version:
          type: string
      required:
      - kind
      - id
      - version
      additionalProperties: false
    SuiteRule:
      title: SuiteRule
      type: object
      properties:
        id:
          type: string
        version:
          anyOf:
          - type: string
          - type: 'null'
          default: null
      required:
      - id
      additionalProperties: false
    TenantScope:
      title: TenantScope
      type: object
      properties:
        kind:
          enum:
          - tenant
      required:
      - kind
      additionalProperties: false
    ToolCall:
      title: ToolCall
      type: object
      properties:
        name:
          type: string
        arguments:
          default: null
      required:
      - name
    ToolCalled:
      title: ToolCalled
      description: The agent called this tool with at least these arguments.
      type: object
      properties:
        kind:
          enum:
          - tool-called
        name:
          type: string
          maxLength: 10000
          minLength: 1
        arguments:
          type: object
          default: {}
      required:
      - kind
      - name
      additionalProperties: false
    Unpin:
      title: Unpin
      type: object
      properties:
        scope:
          anyOf:
          - $ref: '#/components/schemas/TenantScope'
          - $ref: '#/components/schemas/OrgScope'
          - $ref: '#/components/schemas/ProjectScope'
          - $ref: '#/components/schemas/SegmentScope'
          discriminator:
            propertyName: kind
            mapping:
              tenant: '#/components/schemas/TenantScope'
              org: '#/components/schemas/OrgScope'
              project: '#/components/schemas/ProjectScope'
              segment: '#/components/schemas/SegmentScope'
        reason:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
      required:
      - scope
      additionalProperties: false
    UnregisteredJudgeClass:
      title: UnregisteredJudgeClass
      type: object
      properties:
        judgeClassId:
          type: string
          format: uuid
        unregistered:
          type: boolean
        requestId:
          type: string
      required:
      - judgeClassId
      - unregistered
      additionalProperties: false
    UnregisteredJudgment:
      title: UnregisteredJudgment
      type: object
      properties:
        judgmentId:
          type: string
          format: uuid
        unregistered:
          type: boolean
        requestId:
          type: string
      required:
      - judgmentId
      - unregistered
      additionalProperties: false
    Weights:
      title: Weights
      type: object
      properties:
        yesWeight:
          type: number
          default: 0.0
        totalWeight:
          type: number
          default: 0.0
      required: []
    WholeTenant:
      title: WholeTenant
      type: object
      properties:
        kind:
          enum:
          - tenant
      required:
      - kind
      additionalProperties: false
    WithNote:
      title: WithNote
      type: object
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    WithReason:
      title: WithReason
      type: object
      properties:
        reason:
          anyOf:
          - type: string
            maxLength: 2000
          - type: 'null'
          default: null
      required: []
      additionalProperties: false
    Withdraw:
      title: Withdraw
      type: object
      properties:
        reason:
          type: string
          maxLength: 2000
          minLength: 1
      required:
      - reason
      additionalProperties: false
    Withdrawn:
      title: Withdrawn
      type: object
      properties:
        at:
          type: string
        by:
          type: string
        reason:
          type: string
      required:
      - at
      - by
      - reason
      additionalProperties: false
    WorkspaceStatus:
      title: WorkspaceStatus
      type: object
      properties:
        ready:
          type: boolean
        embeddingModel:
          type: string
        steps:
          type: array
          items:
            $ref: '#/components/schemas/SetupStep'
        requestId:
          type: string
      required:
      - ready
      - embeddingModel
      - steps
      additionalProperties: false
    evaluations.api.evaluation.Evaluation:
      title: Evaluation
      type: object
      properties:
        evalRunId:
          type: string
          format: uuid
        suiteId:
          type: string
        objective:
          type: string
        rule:
          type: string
        startedAt:
          type: string
        runStatus:
          type: string
        progress:
          $ref: '#/components/schemas/Progress'
        reason:
          type: string
          default: ''
        cases:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        baseline:
          anyOf:
          - type: number
          - type: 'null'
        candidate:
          anyOf:
          - type: number
          - type: 'null'
        delta:
          anyOf:
          - type: number
          - type: 'null'
        spread:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        better:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        passed:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        confidence:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        margin:
          anyOf:
          - type: number
          - type: 'null'
          default: null
        paired:
          anyOf:
          - $ref: '#/components/schemas/Paired'
          - type: 'null'
          default: null
        cost:
          anyOf:
          - $ref: '#/components/schemas/Cost'
          - type: 'null'
          default: null
        decisions:
          anyOf:
          - $ref: '#/components/schemas/Decisions'
          - type: 'null'
          default: null
        awaitingJudgment:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        judgingCouldChange:
          anyOf:
          - type: boolean
          - type: 'null'
          default: null
        casesToSettle:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        stoppedEarly:
          type: boolean
          default: false
      required:
      - evalRunId
      - suiteId
      - objective
      - rule
      - startedAt
      - runStatus
      - progress
      additionalProperties: false
    memory.api.evaluations.Evaluation:
      title: Evaluation
      type: object
      properties:
        id:
          type: string
          format: uuid
        candidateId:
          type: string
          format: uuid
        status:
          type: string
        reason:
          type: string
        baselineRevision:
          type: integer
        createdAt:
          type: string
        completedAt:
          anyOf:
          - type: string
          - type: 'null'
        results:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Result'
          - type: 'null'
          default: null
        artifacts:
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/Artifact'
          - type: 'null'
          default: null
        requestId:
          type: string
      required:
      - id
      - candidateId
      - status
      - reason
      - baselineRevision
      - createdAt
      - completedAt
      additionalProperties: false
