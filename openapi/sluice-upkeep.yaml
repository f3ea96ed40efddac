---
openapi: 3.1.0
paths:
  /api/sluice/v1/dropped-tables:
    get:
      tags: [Delete and restore]
      operationId: listDroppedTables
      x-step: 2
      summary: List dropped tables
      parameters:
        - $ref: '#/components/parameters/max-results'
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The tables that the caller may see, the latest drop first, under the names that they had.
          content:
            application/json:
              schema:
                type: object
                required: [dropped-tables]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  dropped-tables:
                    type: array
                    items:
                      type: object
                      required: [table-id, catalog, schema, name, dropped-by, dropped-time, purge-time]
                      properties:
                        table-id: {$ref: '#/components/schemas/Id'}
                        catalog: {$ref: '#/components/schemas/Name'}
                        schema: {$ref: '#/components/schemas/Name'}
                        name: {$ref: '#/components/schemas/Name'}
                        dropped-by: {type: string}
                        dropped-time: {$ref: '#/components/schemas/Time'}
                        purge-time: {$ref: '#/components/schemas/Time'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/dropped-tables/{table-id}/restore:
    post:
      tags: [Delete and restore]
      operationId: restoreTable
      x-step: 3
      x-paste: {from: createManagedTable, id: /table-id}
      summary: Restore a dropped table
      description: |
        The table comes back with its id, history, owner and grants.
        In the example, put the `table-id` of *Create an empty managed table* in place of the zeros.
      parameters:
        - name: table-id
          in: path
          required: true
          description: From the listing of dropped tables.
          example: '00000000-0000-0000-0000-000000000000'
          schema: {$ref: '#/components/schemas/Id'}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              description: Where the table goes. Each absent part stays as it was.
              properties:
                catalog: {$ref: '#/components/schemas/Name'}
                schema: {$ref: '#/components/schemas/Name'}
                name: {$ref: '#/components/schemas/Name'}
            example: {}
      responses:
        '200':
          description: The table is active again.
          content:
            application/json:
              schema:
                type: object
                required: [table-id, catalog, schema, name]
                properties:
                  table-id: {$ref: '#/components/schemas/Id'}
                  catalog: {$ref: '#/components/schemas/Name'}
                  schema: {$ref: '#/components/schemas/Name'}
                  name: {$ref: '#/components/schemas/Name'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/tasks:
    get:
      tags: [Tasks]
      operationId: listTasks
      x-step: 1
      summary: List unfinished tasks
      parameters:
        - {name: state, in: query, schema: {$ref: '#/components/schemas/TaskState'}}
        - {name: kind, in: query, schema: {type: string}}
        - {name: table-id, in: query, schema: {$ref: '#/components/schemas/Id'}}
        - $ref: '#/components/parameters/max-results'
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The tasks, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [tasks]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  tasks:
                    type: array
                    items:
                      type: object
                      required: [id, kind, table-id, subscriber, state, attempts, created-time, due-time]
                      properties:
                        id: {type: integer, format: int64}
                        kind: {type: string}
                        table-id: {$ref: '#/components/schemas/Id'}
                        subscriber: {type: string, description: 'Tasks of one table, kind and subscriber run one at a time, in order.'}
                        state: {$ref: '#/components/schemas/TaskState'}
                        attempts: {type: integer}
                        last-error: {type: string}
                        created-time: {$ref: '#/components/schemas/Time'}
                        due-time: {$ref: '#/components/schemas/Time'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/tasks/{task-id}:
    delete:
      tags: [Tasks]
      operationId: deleteTask
      summary: Delete a dead task
      description: |
        Not a step of the story: it needs the id of a dead task.
      parameters:
        - $ref: '#/components/parameters/task-id'
      responses:
        '204': {description: Deleted.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/tasks/{task-id}/retry:
    post:
      tags: [Tasks]
      operationId: retryTask
      summary: Run a task again now
      description: |
        A waiting task becomes due. A dead one is queued again under a new id.
        Not a step of the story: it needs the id of a waiting or dead task.
      parameters:
        - $ref: '#/components/parameters/task-id'
      responses:
        '204': {description: The task is due.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
components:
  parameters:
    task-id:
      name: task-id
      in: path
      required: true
      schema: {type: integer, format: int64, minimum: 0}
    max-results:
      name: max-results
      in: query
      description: The most entries that a page may hold. Absent or 0 lists everything.
      schema: {type: integer, format: int32, minimum: 0}
    page-token:
      name: page-token
      in: query
      description: The `next-page-token` of the page before.
      schema: {type: string}
  schemas:
    TaskState:
      type: string
      description: '`RETRYING` waits after a failure. `DEAD` was given up, and blocks nothing.'
      enum: [WAITING, RUNNING, RETRYING, DEAD]
