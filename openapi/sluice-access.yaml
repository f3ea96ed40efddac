---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/access:
    get:
      tags: [Access]
      operationId: listTableAccess
      x-step: 1
      summary: List who can read or write a table
      description: A group is listed if being in it is enough.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000, which is the default.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The enabled principals and the groups, by name.
          content:
            application/json:
              schema:
                type: object
                required: [principals]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  principals:
                    type: array
                    items: {$ref: '#/components/schemas/TableUser'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/groups:
    get:
      tags: [Access]
      operationId: listGroups
      x-step: 2
      summary: List groups
      parameters:
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000, which is the default.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The groups that have a member, a grant or an object, by name.
          content:
            application/json:
              schema:
                type: object
                required: [groups]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  groups:
                    type: array
                    items: {$ref: '#/components/schemas/Group'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/groups/{name}/members:
    get:
      tags: [Access]
      operationId: listGroupMembers
      x-step: 3
      summary: List a group's members
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: analysts
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000, which is the default.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The principals that were put in it, or had it in their latest JWT, by name.
          content:
            application/json:
              schema:
                type: object
                required: [members]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  members:
                    type: array
                    items: {$ref: '#/components/schemas/GroupMember'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/principals/{name}/holdings:
    get:
      tags: [Access]
      operationId: listHoldings
      x-step: 4
      summary: List what a principal or a group owns and holds
      parameters:
        - $ref: '#/components/parameters/principalName'
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000, which is the default.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: What it has by itself and through its groups, by the objects' names.
          content:
            application/json:
              schema:
                type: object
                required: [holdings]
                properties:
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
                  holdings:
                    type: array
                    items: {$ref: '#/components/schemas/Holding'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/principals/{name}/transfer:
    post:
      tags: [Access]
      operationId: transferHoldings
      x-step: 5
      summary: Move all that a principal or a group owns, and every grant to it
      description: It goes in steps, and a repeat moves what a failure has left. Unknown fields are refused.
      parameters:
        - $ref: '#/components/parameters/principalName'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties:
                to: {$ref: '#/components/schemas/Grantee'}
                dry-run: {type: boolean}
            example: {to: engineers, dry-run: true}
      responses:
        '200':
          description: How much was moved, or would be.
          content:
            application/json:
              schema:
                type: object
                required: [dry-run, objects, grants, warnings]
                properties:
                  dry-run: {type: boolean}
                  objects: {type: integer, format: int64}
                  grants: {type: integer, format: int64}
                  warnings: {$ref: '#/components/schemas/Strings'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
components:
  schemas:
    TableUser:
      type: object
      required: [name, group, read, write, through]
      properties:
        name: {$ref: '#/components/schemas/Grantee'}
        group: {type: boolean}
        read: {type: boolean, description: Whether it gets a credential to read the data.}
        write: {type: boolean, description: Whether it may commit.}
        through:
          type: array
          items:
            type: object
            required: [privilege, grantee, object-type, object, ownership]
            properties:
              privilege: {$ref: '#/components/schemas/Privilege'}
              grantee: {$ref: '#/components/schemas/Grantee'}
              object-type: {$ref: '#/components/schemas/ObjectType'}
              object: {type: string}
              ownership: {type: boolean, description: 'Whether it comes from owning that object, and not from a grant.'}
    Group:
      type: object
      required: [name, member-count]
      properties:
        name: {type: string}
        member-count: {type: integer, format: int64}
    GroupMember:
      type: object
      required: [name]
      properties:
        name: {$ref: '#/components/schemas/Grantee'}
    Holding:
      type: object
      required: [object-type, object, object-id, dropped, grantee, owner, privileges, hooks, exports]
      properties:
        object-type: {$ref: '#/components/schemas/ObjectType'}
        object: {type: string}
        object-id: {$ref: '#/components/schemas/Id'}
        dropped: {type: boolean}
        grantee: {type: string, description: 'The principal itself, or one of its groups.'}
        owner: {type: boolean}
        privileges: {$ref: '#/components/schemas/Privileges'}
        hooks:
          type: array
          description: The catalog's hook files that it saved last, which run with its rights.
          items: {type: string}
        exports:
          type: array
          description: The table's exports that it created.
          items: {type: string}
