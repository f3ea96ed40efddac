openapi: 3.1.0
tags:
  - name: Upgrade
    description: For administrators. Features that an older server would misread stay off until the upgrade is declared finished.
paths:
  /api/sluice/v1/upgrade:
    get:
      tags: [Upgrade]
      operationId: getUpgrade
      summary: See whether the upgrade to this release is finished
      responses:
        '200': {$ref: '#/components/responses/Upgrade'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/upgrade/finish:
    post:
      tags: [Upgrade]
      operationId: finishUpgrade
      summary: Declare that no server of an earlier release is running
      description: Cannot be undone, and is safe to repeat. A database that this release created needs no declaration.
      responses:
        '200': {$ref: '#/components/responses/Upgrade'}
        default: {$ref: '#/components/responses/Error'}

components:
  responses:
    Upgrade:
      description: The state of the upgrade.
      content:
        application/json:
          schema:
            type: object
            required: [finished]
            properties:
              finished: {type: boolean}
