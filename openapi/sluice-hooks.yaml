---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/actions:
    get:
      tags: [Hooks]
      operationId: listActions
      x-step: 2
      summary: List action files
      parameters:
        - $ref: '#/components/parameters/catalog'
      responses:
        '200':
          description: The files, in the order in which they run.
          content:
            application/json:
              schema:
                type: object
                required: [actions]
                properties:
                  actions: {type: array, items: {$ref: '#/components/schemas/HookFile'}}
        '404': {$ref: '#/components/responses/MissingCatalog'}
        default: {$ref: '#/components/responses/Error'}

  /api/sluice/v1/catalogs/{catalog}/actions/{name}:
    put:
      tags: [Hooks]
      operationId: putAction
      x-step: 1
      summary: Save an action file
      description: |
        The file is checked, and is then in force on every replica. An error gives the line of the mistake.
        `on` takes `pre-commit`, `post-commit`, `pre-create-table`, `post-create-table`, `pre-drop-table`, `post-drop-table`,
        `pre-rename-table` and `post-rename-table`. To refuse a request, a pre hook calls `require("hook").fail("why")`.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/actionName'
      requestBody:
        required: true
        content:
          application/yaml:
            schema: {type: string}
            example: |
              on: post-commit
              hooks:
                - id: greet
                  type: lua
                  properties:
                    script: print(action.table .. " is at version " .. action.version)
      responses:
        '200': {$ref: '#/components/responses/HookFileSaved'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingCatalog'}
        default: {$ref: '#/components/responses/Error'}
    get:
      tags: [Hooks]
      operationId: getAction
      x-step: 3
      summary: Read an action file
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/actionName'
      responses:
        '200':
          description: The file in UTF-8, with its comments and placeholders.
          content:
            application/yaml:
              schema: {type: string}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      tags: [Hooks]
      operationId: deleteAction
      x-step: 6
      summary: Delete an action file
      description: Post hooks that are already queued still run.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/actionName'
      responses:
        '204': {description: Deleted.}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}

  /api/sluice/v1/catalogs/{catalog}/actions/{name}/test:
    post:
      tags: [Hooks]
      operationId: testAction
      x-step: 4
      summary: Try an action against a table version
      description: A dry run. It ignores the file's filters, and is not recorded.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/actionName'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [schema, table]
              properties:
                schema: {type: string}
                table: {type: string}
                version: {type: integer, format: int64, minimum: 0, description: 'By default the latest, or 0 for a create event.'}
                event: {type: string, description: One of the file's events. By default its first.}
                send: {type: boolean, default: false, description: 'Whether hooks really call other servers, start exports and write objects.'}
            example: {schema: default, table: orders}
      responses:
        '200':
          description: The run, whether its hooks passed or failed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}

  /api/sluice/v1/catalogs/{catalog}/scripts:
    get:
      tags: [Hooks]
      operationId: listScripts
      x-step: 8
      summary: List scripts
      parameters:
        - $ref: '#/components/parameters/catalog'
      responses:
        '200':
          description: The scripts, by path.
          content:
            application/json:
              schema:
                type: object
                required: [scripts]
                properties:
                  scripts: {type: array, items: {$ref: '#/components/schemas/HookFile'}}
        '404': {$ref: '#/components/responses/MissingCatalog'}
        default: {$ref: '#/components/responses/Error'}

  /api/sluice/v1/catalogs/{catalog}/scripts/{path}:
    put:
      tags: [Hooks]
      operationId: putScript
      x-step: 7
      summary: Save a Lua script
      parameters:
        - $ref: '#/components/parameters/catalog'
        - name: path
          in: path
          required: true
          description: What `script_path` says. It may hold slashes, which need no escaping.
          schema: {type: string}
          example: greet.lua
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
            example: print("Hello, " .. username)
      responses:
        '200': {$ref: '#/components/responses/HookFileSaved'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingCatalog'}
        default: {$ref: '#/components/responses/Error'}
    get:
      tags: [Hooks]
      operationId: getScript
      x-step: 9
      summary: Read a script
      parameters:
        - $ref: '#/components/parameters/catalog'
        - name: path
          in: path
          required: true
          description: What `script_path` says. It may hold slashes, which need no escaping.
          schema: {type: string}
          example: greet.lua
      responses:
        '200':
          description: The source in UTF-8.
          content:
            text/plain:
              schema: {type: string}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      tags: [Hooks]
      operationId: deleteScript
      x-step: 10
      summary: Delete a script that no action uses
      parameters:
        - $ref: '#/components/parameters/catalog'
        - name: path
          in: path
          required: true
          description: What `script_path` says. It may hold slashes, which need no escaping.
          schema: {type: string}
          example: greet.lua
      responses:
        '204': {description: Deleted.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}

  /api/sluice/v1/catalogs/{catalog}/runs:
    get:
      tags: [Hooks]
      operationId: listRuns
      x-step: 5
      summary: List runs
      parameters:
        - $ref: '#/components/parameters/catalog'
        - {name: action, in: query, schema: {type: string}}
        - {name: event, in: query, description: As the action file spells it., schema: {type: string}}
        - {name: schema, in: query, schema: {type: string}}
        - {name: table, in: query, schema: {type: string}}
        - {name: version, in: query, schema: {type: integer, format: int64}}
        - {name: status, in: query, schema: {type: string, enum: [queued, running, completed, failed]}}
        - {name: max-results, in: query, schema: {type: integer, default: 100, maximum: 1000}}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The runs, newest first, without their hooks' output.
          content:
            application/json:
              schema:
                type: object
                required: [runs]
                properties:
                  runs: {type: array, items: {$ref: '#/components/schemas/Run'}}
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingCatalog'}
        default: {$ref: '#/components/responses/Error'}

  /api/sluice/v1/catalogs/{catalog}/runs/{id}:
    get:
      tags: [Hooks]
      operationId: getRun
      summary: Read a run, with its output
      description: |
        Not a step of the story: it needs the id of a run, which a commit or a rename makes.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/runId'
      responses:
        '200':
          description: The run's latest attempt.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}

  /api/sluice/v1/catalogs/{catalog}/runs/{id}/rerun:
    post:
      tags: [Hooks]
      operationId: rerun
      summary: Run a post action again
      description: |
        Queues the action, as it is now, for the same event. The new run has its own id and idempotency keys.
        Not a step of the story: it needs the id of a post run.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/runId'
      responses:
        '202':
          description: The new run.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Run'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}

components:
  parameters:
    actionName:
      name: name
      in: path
      required: true
      description: Letters, digits, dots, dashes and underscores.
      schema: {type: string}
      example: greet
    runId:
      name: id
      in: path
      required: true
      schema: {type: string, format: uuid}
      example: 00000000-0000-0000-0000-000000000000

  responses:
    HookFileSaved:
      description: Saved.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/HookFile'}

  schemas:
    HookFile:
      type: object
      required: [name, author, updated-time]
      properties:
        name: {type: string}
        author: {type: string, description: Who last saved it. Its hooks read with no more than this principal's rights.}
        updated-time: {$ref: '#/components/schemas/Time'}
    Run:
      type: object
      description: One action's hooks for one event.
      required: [id, action, event, schema, table, table-id, version, username, status, attempt, will-retry, start-time, hooks]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        action: {type: string}
        event: {type: string}
        schema: {type: string}
        table: {type: string}
        table-id: {$ref: '#/components/schemas/Id'}
        version: {type: integer, format: int64}
        username: {type: string, description: Who made the change.}
        status: {type: string, enum: [queued, running, completed, failed]}
        attempt: {type: integer}
        will-retry: {type: boolean, description: Whether a post run that failed will be attempted again.}
        start-time: {$ref: '#/components/schemas/Time'}
        end-time: {$ref: '#/components/schemas/Time'}
        hooks:
          type: array
          items:
            type: object
            required: [id, type, status, duration-ms]
            properties:
              id: {type: string}
              type: {type: string, enum: [lua, webhook, airflow]}
              status: {type: string, enum: [running, completed, failed, skipped]}
              duration-ms: {type: number}
              output: {type: string, description: 'What the hook printed, with secrets masked.'}
              error: {type: string}
