---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/credentials:
    post:
      tags: [Storage credentials]
      operationId: createCredential
      x-step: 1
      summary: Create a storage credential
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateRoleCredential'}
            example: {name: lake_role, aws_iam_role: {role_arn: 'arn:aws:iam::123456789012:role/lake'}}
      responses:
        '200':
          description: The new storage credential.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RoleCredential'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '409': {$ref: '#/components/responses/ClassicObjectNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    get:
      tags: [Storage credentials]
      operationId: listCredentials
      x-step: 2
      summary: List storage credentials
      parameters:
        - $ref: '#/components/parameters/max_results'
        - $ref: '#/components/parameters/page_token'
        - name: purpose
          in: query
          schema: {$ref: '#/components/schemas/CredentialPurpose'}
      responses:
        '200':
          description: Those that the caller may see, in the order of their names.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RoleCredentialPage'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/credentials/{name}:
    get:
      tags: [Storage credentials]
      operationId: getCredential
      x-step: 3
      summary: Get a storage credential
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: lake_role
      responses:
        '200':
          description: The storage credential.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RoleCredential'}
        '404': {$ref: '#/components/responses/ClassicMissingObject'}
        default: {$ref: '#/components/responses/ClassicError'}
    patch:
      tags: [Storage credentials]
      operationId: updateCredential
      x-step: 4
      summary: Change or rename a storage credential
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: lake_role
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateRoleCredential'}
            example: {comment: Reaches the lake bucket}
      responses:
        '200':
          description: The storage credential as it now is.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RoleCredential'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingObject'}
        '409': {$ref: '#/components/responses/ClassicObjectNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    delete:
      tags: [Storage credentials]
      operationId: deleteCredential
      x-step: 5
      summary: Delete a storage credential
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: lake_role
        - name: force
          in: query
          description: Delete it even if external locations use it. They vend nothing until they get another.
          schema: {type: boolean, default: false}
      responses:
        '200': {$ref: '#/components/responses/ClassicDeleted'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingObject'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/external-locations:
    post:
      tags: [External locations]
      operationId: createExternalLocation
      x-step: 1
      summary: Create an external location
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateExternalLocation'}
            example: {name: examples, url: 'file:///tmp/sluice-examples'}
      responses:
        '200':
          description: The new external location.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ExternalLocation'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingObject'}
        '409': {$ref: '#/components/responses/ClassicObjectNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    get:
      tags: [External locations]
      operationId: listExternalLocations
      x-step: 2
      summary: List external locations
      parameters:
        - $ref: '#/components/parameters/max_results'
        - $ref: '#/components/parameters/page_token'
      responses:
        '200':
          description: Those that the caller may see, in the order of their names.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ExternalLocationPage'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/external-locations/{name}:
    get:
      tags: [External locations]
      operationId: getExternalLocation
      x-step: 3
      summary: Get an external location
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: examples
      responses:
        '200':
          description: The external location.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ExternalLocation'}
        '404': {$ref: '#/components/responses/ClassicMissingObject'}
        default: {$ref: '#/components/responses/ClassicError'}
    patch:
      tags: [External locations]
      operationId: updateExternalLocation
      x-step: 4
      summary: Change or rename an external location
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: examples
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateExternalLocation'}
            example: {comment: The folders that the examples use}
      responses:
        '200':
          description: The external location as it now is.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ExternalLocation'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingObject'}
        '409': {$ref: '#/components/responses/ClassicObjectNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    delete:
      tags: [Delete and restore]
      operationId: deleteExternalLocation
      x-step: 4
      summary: Delete an external location
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: examples
        - name: force
          in: query
          description: Delete it even if it covers tables or storage roots. They stay, and no file is deleted.
          schema: {type: boolean, default: false}
          example: true
      responses:
        '200': {$ref: '#/components/responses/ClassicDeleted'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingObject'}
        default: {$ref: '#/components/responses/ClassicError'}

components:
  schemas:
    CredentialPurpose:
      type: string
      enum: [STORAGE]
    IamRole:
      type: object
      required: [role_arn]
      properties:
        role_arn: {type: string}
        external_id:
          type: string
          readOnly: true
          description: Made by the server. The role's trust policy should require it.
    AzureManagedIdentity:
      type: object
      properties:
        managed_identity_id: {type: string, description: Its client id or resource id. Empty for the system-assigned identity.}
    AzureServicePrincipal:
      type: object
      description: Takes no secret. The server signs in with the store's secret, or with its own federated token.
      required: [directory_id, application_id]
      properties:
        directory_id: {type: string, format: uuid}
        application_id: {type: string, format: uuid}
    GoogleServiceAccount:
      type: object
      required: [email]
      properties:
        email: {type: string}
    CreateRoleCredential:
      type: object
      description: Holds exactly one identity. Only an administrator can name one on Azure or Google Cloud.
      required: [name]
      properties:
        name: {$ref: '#/components/schemas/Name'}
        comment: {type: string}
        aws_iam_role: {$ref: '#/components/schemas/IamRole'}
        azure_managed_identity: {$ref: '#/components/schemas/AzureManagedIdentity'}
        azure_service_principal: {$ref: '#/components/schemas/AzureServicePrincipal'}
        databricks_gcp_service_account: {$ref: '#/components/schemas/GoogleServiceAccount'}
        purpose: {$ref: '#/components/schemas/CredentialPurpose'}
    UpdateRoleCredential:
      type: object
      description: A field that is left out keeps its value. The external id and the type of identity never change.
      properties:
        new_name: {$ref: '#/components/schemas/Name'}
        comment: {type: string}
        aws_iam_role: {$ref: '#/components/schemas/IamRole'}
        azure_managed_identity: {$ref: '#/components/schemas/AzureManagedIdentity'}
        azure_service_principal: {$ref: '#/components/schemas/AzureServicePrincipal'}
        databricks_gcp_service_account: {$ref: '#/components/schemas/GoogleServiceAccount'}
        owner: {type: string}
    RoleCredential:
      type: object
      required: [id, name, purpose, owner, created_at]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        name: {$ref: '#/components/schemas/Name'}
        full_name: {type: string}
        purpose: {$ref: '#/components/schemas/CredentialPurpose'}
        aws_iam_role: {$ref: '#/components/schemas/IamRole'}
        azure_managed_identity: {$ref: '#/components/schemas/AzureManagedIdentity'}
        azure_service_principal: {$ref: '#/components/schemas/AzureServicePrincipal'}
        databricks_gcp_service_account: {$ref: '#/components/schemas/GoogleServiceAccount'}
        comment: {type: string}
        owner: {type: string}
        created_at: {$ref: '#/components/schemas/Time'}
        created_by: {type: string}
        updated_at: {$ref: '#/components/schemas/Time'}
        updated_by: {type: string}
        warnings: {$ref: '#/components/schemas/GranteeWarnings'}
    RoleCredentialPage:
      type: object
      required: [credentials]
      properties:
        credentials:
          type: array
          items: {$ref: '#/components/schemas/RoleCredential'}
        next_page_token: {$ref: '#/components/schemas/NextPageToken'}
    CreateExternalLocation:
      type: object
      required: [name, url]
      properties:
        name: {$ref: '#/components/schemas/Name'}
        url: {$ref: '#/components/schemas/Location'}
        credential_name: {type: string, description: Required in a cloud store that vends credentials.}
        comment: {type: string}
    UpdateExternalLocation:
      type: object
      description: A field that is left out keeps its value. A new URL must still cover the tables and storage roots of the old one.
      properties:
        new_name: {$ref: '#/components/schemas/Name'}
        url: {$ref: '#/components/schemas/Location'}
        credential_name: {type: string}
        comment: {type: string}
        owner: {type: string}
    ExternalLocation:
      type: object
      required: [id, name, url, owner, created_at]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        name: {$ref: '#/components/schemas/Name'}
        url: {$ref: '#/components/schemas/Location'}
        credential_name: {type: string}
        credential_id: {$ref: '#/components/schemas/Id'}
        comment: {type: string}
        owner: {type: string}
        created_at: {$ref: '#/components/schemas/Time'}
        created_by: {type: string}
        updated_at: {$ref: '#/components/schemas/Time'}
        updated_by: {type: string}
        warnings: {$ref: '#/components/schemas/GranteeWarnings'}
    ExternalLocationPage:
      type: object
      required: [external_locations]
      properties:
        external_locations:
          type: array
          items: {$ref: '#/components/schemas/ExternalLocation'}
        next_page_token: {$ref: '#/components/schemas/NextPageToken'}
