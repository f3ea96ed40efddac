---
openapi: 3.1.0
paths:
  /api/sluice/v1/me:
    get:
      tags: [Principals]
      operationId: whoAmI
      x-step: 1
      summary: Ask who the token stands for
      responses:
        '200':
          description: The caller.
          content:
            application/json:
              schema:
                type: object
                required: [name, groups, administrator]
                properties:
                  name: {$ref: '#/components/schemas/Grantee'}
                  groups: {$ref: '#/components/schemas/Groups'}
                  administrator: {type: boolean}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/principals:
    post:
      tags: [Principals]
      operationId: createPrincipal
      x-step: 2
      summary: Create a principal
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {$ref: '#/components/schemas/Grantee'}
                groups: {$ref: '#/components/schemas/Groups'}
                administrator: {type: boolean, default: false}
                issuer: {type: string, description: "With `subject`: the JWTs that stand for this principal."}
                subject: {type: string}
            example: {name: etl, groups: [analysts]}
      responses:
        '200': {$ref: '#/components/responses/Principal'}
        '400': {$ref: '#/components/responses/Invalid'}
        '409': {$ref: '#/components/responses/GranteeTaken'}
        default: {$ref: '#/components/responses/Error'}
    get:
      tags: [Principals]
      operationId: listPrincipals
      x-step: 3
      summary: List principals
      parameters:
        - name: max-results
          in: query
          description: The most entries that a page may hold, up to 1,000, which is the default.
          schema: {type: integer, minimum: 0}
        - $ref: '#/components/parameters/page-token'
      responses:
        '200':
          description: The principals, by name.
          content:
            application/json:
              schema:
                type: object
                required: [principals]
                properties:
                  principals:
                    type: array
                    items: {$ref: '#/components/schemas/Principal'}
                  next-page-token: {$ref: '#/components/schemas/NextPageToken'}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/principals/{name}:
    get:
      tags: [Principals]
      operationId: getPrincipal
      x-step: 4
      summary: Read a principal
      parameters:
        - $ref: '#/components/parameters/principalName'
      responses:
        '200': {$ref: '#/components/responses/Principal'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
    patch:
      tags: [Principals]
      operationId: updatePrincipal
      x-step: 5
      summary: Change or disable a principal
      description: An absent field stays as it is. The change holds on every server from the next request.
      parameters:
        - $ref: '#/components/parameters/principalName'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              minProperties: 1
              properties:
                groups: {$ref: '#/components/schemas/Groups'}
                administrator: {type: boolean}
                disabled: {type: boolean}
            example: {groups: [engineers, analysts], disabled: false}
      responses:
        '200': {$ref: '#/components/responses/Principal'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        '409': {$ref: '#/components/responses/GranteeTaken'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/principals/{name}/tokens:
    post:
      tags: [Tokens]
      operationId: createToken
      x-step: 1
      summary: Create an access token
      parameters:
        - $ref: '#/components/parameters/principalName'
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string, maxLength: 1000}
                expiration-time: {$ref: '#/components/schemas/Time'}
            example: {comment: nightly load}
      responses:
        '200':
          description: The token. This is the only reply that holds its secret.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AccessToken'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
    get:
      tags: [Tokens]
      operationId: listTokens
      x-step: 2
      summary: List a principal's access tokens
      parameters:
        - $ref: '#/components/parameters/principalName'
      responses:
        '200':
          description: The tokens that are not revoked, oldest first, without their secrets.
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties:
                  tokens:
                    type: array
                    items: {$ref: '#/components/schemas/AccessToken'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/principals/{name}/tokens/{id}:
    delete:
      tags: [Tokens]
      operationId: revokeToken
      x-step: 3
      x-paste: {from: createToken, id: /id}
      summary: Revoke an access token
      description: |
        Also ends every OAuth token that it was traded for.
        In the example, put the `id` of the new token in place of the zeros.
      parameters:
        - $ref: '#/components/parameters/principalName'
        - name: id
          in: path
          required: true
          schema: {$ref: '#/components/schemas/Id'}
          example: 00000000-0000-0000-0000-000000000000
      responses:
        '204': {description: Revoked.}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/oauth/token:
    post:
      tags: [Tokens]
      operationId: exchangeToken
      summary: Get a short-lived token by OAuth
      description: |
        The client-credentials grant. The client id is a principal's name, and the client secret is one of its access tokens.
        Send them by HTTP Basic or in the form.
        Not a step of the story: it needs a principal's access token.
      security: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [grant_type]
              properties:
                grant_type: {type: string, enum: [client_credentials]}
                client_id: {type: string}
                client_secret: {type: string, format: password}
                scope: {type: string, description: Ignored. The token has the principal's rights.}
      responses:
        '200':
          description: A bearer token that every server of this catalog accepts.
          content:
            application/json:
              schema:
                type: object
                required: [access_token, token_type, expires_in]
                properties:
                  access_token: {type: string}
                  token_type: {type: string, enum: [Bearer]}
                  expires_in: {type: integer, description: Seconds.}
        '400': {$ref: '#/components/responses/OAuthError'}
        '401': {$ref: '#/components/responses/OAuthError'}
        default: {$ref: '#/components/responses/Error'}
components:
  parameters:
    principalName:
      name: name
      in: path
      required: true
      schema: {type: string}
      example: etl
  responses:
    Principal:
      description: The principal.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Principal'}
    GranteeTaken:
      description: Principals and groups share one namespace, and a name in the request is taken.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example:
            error:
              type: AlreadyExistsException
              code: 409
              message: "A principal named 'etl' already exists."
    OAuthError:
      description: The request or the client is refused.
      content:
        application/json:
          schema:
            type: object
            required: [error, error_description]
            properties:
              error: {type: string, enum: [invalid_request, invalid_client, unsupported_grant_type]}
              error_description: {type: string}
  schemas:
    Grantee:
      type: string
      description: The name of a principal or a group, matched exactly. No control character, and no space at either end.
      minLength: 1
      maxLength: 255
    Groups:
      type: array
      items: {$ref: '#/components/schemas/Grantee'}
    Principal:
      type: object
      required: [name, groups, administrator, disabled, created-by, created-time]
      properties:
        name: {$ref: '#/components/schemas/Grantee'}
        groups: {$ref: '#/components/schemas/Groups'}
        administrator: {type: boolean}
        disabled: {type: boolean}
        issuer: {type: string}
        subject: {type: string}
        issuer-groups:
          type: array
          description: The groups in its latest JWT.
          items: {type: string}
        created-by: {type: string}
        created-time: {$ref: '#/components/schemas/Time'}
    AccessToken:
      type: object
      required: [id, created-by, created-time]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        token: {type: string, description: The secret. Only its hash is stored.}
        comment: {type: string}
        expiration-time: {$ref: '#/components/schemas/Time'}
        created-by: {type: string}
        created-time: {$ref: '#/components/schemas/Time'}
