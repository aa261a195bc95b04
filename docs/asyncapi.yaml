asyncapi: 3.0.0
info:
  title: Lockstep
  version: 1.0.0
  description: >
    Lockstep's public Kafka topics. Values are JSON. What Lockstep writes is a CloudEvent in binary
    mode, so the attributes are in ce_ headers and the value is a plain document. Delivery is at
    least once, and a resend has the same ce_id. Later versions may add fields, so consumers should
    pass over those they do not know. The system tests validate real messages against this file.
defaultContentType: application/json

channels:
  batches:
    address: lockstep.batches
    description: Jobs announce here that they have finished writing a table.
    messages:
      batch: {$ref: '#/components/messages/batch'}
  verdicts:
    address: lockstep.verdicts
    description: One final verdict for each run, keyed by check.
    messages:
      verdict: {$ref: '#/components/messages/verdict'}
  alerts:
    address: lockstep.alerts
    description: A run ended other than green, or green after that. Keyed by check.
    messages:
      alert: {$ref: '#/components/messages/alert'}
  profiles:
    address: lockstep.profiles
    description: Each profile that the services have taken, keyed by its name.
    messages:
      profile: {$ref: '#/components/messages/profile'}
  deadLetters:
    address: lockstep.dead-letters
    description: Messages that Lockstep could not use.
    messages:
      deadLetter: {$ref: '#/components/messages/deadLetter'}

operations:
  receiveBatch: {action: receive, channel: {$ref: '#/channels/batches'}}
  sendVerdict: {action: send, channel: {$ref: '#/channels/verdicts'}}
  sendAlert: {action: send, channel: {$ref: '#/channels/alerts'}}
  sendProfile: {action: send, channel: {$ref: '#/channels/profiles'}}
  sendDeadLetter: {action: send, channel: {$ref: '#/channels/deadLetters'}}

components:
  messages:
    batch:
      headers: {type: object, description: CloudEvents headers are optional.}
      payload: {$ref: '#/components/schemas/batch'}
      examples:
        - payload: {platform: legacy, table: orders, slice: '2027-01-03'}
        - payload: {platform: dws, table: sales.orders, slices: ['2027-01-02', '2027-01-03'], batchId: night-812}
    verdict:
      headers:
        allOf:
          - $ref: '#/components/schemas/cloudEvent'
          - properties: {ce_type: {const: dev.lockstep.verdict.v1}}
      payload: {$ref: '#/components/schemas/verdict'}
    alert:
      headers:
        allOf:
          - $ref: '#/components/schemas/cloudEvent'
          - properties: {ce_type: {const: dev.lockstep.alert.v1}}
      payload: {$ref: '#/components/schemas/alert'}
    profile:
      headers:
        allOf:
          - $ref: '#/components/schemas/cloudEvent'
          - properties: {ce_type: {const: dev.lockstep.profile.v1}}
      payload: {$ref: '#/components/schemas/profile'}
    deadLetter:
      contentType: application/octet-stream
      description: >
        The value is the message as it came. When one slice of an event with several is refused, it
        is that event with only the refused slice; the other slices are served.
      headers:
        allOf:
          - $ref: '#/components/schemas/cloudEvent'
          - required: [lockstep_reason, lockstep_topic]
            properties:
              ce_type: {const: dev.lockstep.deadletter.v1}
              lockstep_reason: {type: string, minLength: 1, description: Why it was refused.}
              lockstep_topic: {type: string, description: Where it came from.}

  schemas:
    cloudEvent:
      type: object
      required: [ce_specversion, ce_id, ce_source, ce_type, content-type]
      properties:
        ce_specversion: {const: '1.0'}
        ce_id: {type: string, minLength: 1}
        ce_source: {type: string, pattern: '^/lockstep/[a-z]+$'}
        ce_type: {type: string}
        content-type: {type: string}

    label:
      description: Text of up to 256 characters, without control characters. A whole number is read as its digits.
      type: [string, integer]
      minLength: 1
      maxLength: 256

    batch:
      type: object
      description: Fields of your own are passed over, unless one looks like a misspelling of these.
      required: [platform, table]
      not: {required: [slice, slices]}
      properties:
        platform: {$ref: '#/components/schemas/label'}
        table: {$ref: '#/components/schemas/label'}
        slice: {$ref: '#/components/schemas/label'}
        slices:
          description: Instead of slice. They are measured in one scan, and each gets its own verdict.
          type: array
          minItems: 1
          maxItems: 1000
          items: {$ref: '#/components/schemas/label'}
        batchId:
          description: Makes a resend harmless. Without it, every event is a new batch.
          allOf: [{$ref: '#/components/schemas/label'}]

    status: {enum: [green, yellow, red, error]}
    count: {type: integer, minimum: 0}
    value: {type: [string, 'null'], description: 'Always text, so that no digit is lost; null is NULL.'}
    time: {type: string, format: date-time}

    verdict:
      type: object
      additionalProperties: false
      required: [id, check, slice, status, summary, rows, columns, differences, causes, unexplained, rules, slices, notes, error, source, target, method, depth, sample, trigger, full, checkVersion, trial, judgedAt]
      properties:
        id: {type: string, description: 'Derived from the check, slice, plan and generations.'}
        check: {type: string}
        slice: {type: [string, 'null']}
        status: {$ref: '#/components/schemas/status'}
        summary: {type: string}
        rows:
          description: Null when no rows were compared. source = equal + changed + onlySource, and likewise target.
          type: [object, 'null']
          additionalProperties: false
          required: [source, target, equal, changed, onlySource, onlyTarget, exact]
          properties:
            source: {$ref: '#/components/schemas/count'}
            target: {$ref: '#/components/schemas/count'}
            equal: {$ref: '#/components/schemas/count'}
            changed: {$ref: '#/components/schemas/count'}
            onlySource: {$ref: '#/components/schemas/count'}
            onlyTarget: {$ref: '#/components/schemas/count'}
            exact: {type: boolean, description: False when all but source and target are estimates.}
        columns: {type: array, items: {$ref: '#/components/schemas/column'}}
        differences: {type: array, description: A sample., items: {$ref: '#/components/schemas/difference'}}
        causes: {type: array, items: {$ref: '#/components/schemas/cause'}}
        unexplained: {type: integer, minimum: 0, description: The examined rows whose difference no cause accounts for.}
        notes: {type: array, items: {type: string}}
        rules: {type: array, items: {$ref: '#/components/schemas/rule'}}
        slices: {type: array, description: 'In a full check, those that differ.', items: {type: string}}
        error: {$ref: '#/components/schemas/error'}
        source: {$ref: '#/components/schemas/origin'}
        target: {$ref: '#/components/schemas/origin'}
        method: {enum: [streamed, md5, native, null], description: How the rows were fingerprinted.}
        depth: {enum: [rows, metrics, count, rules, null]}
        sample: {type: [string, 'null'], description: 'The share of the keys that was compared, such as 1%, if not all.'}
        trigger: {$ref: '#/components/schemas/trigger'}
        full: {type: boolean, description: Whether it is of a full check.}
        checkVersion: {type: string, description: Changes with the check's tables and rules.}
        trial: {type: boolean, description: 'Whether the check is on trial, so that this raises no alert.'}
        judgedAt: {$ref: '#/components/schemas/time'}

    column:
      type: object
      additionalProperties: false
      required: [name, status, changed, metrics]
      properties:
        name: {type: string, description: As on the source.}
        status: {$ref: '#/components/schemas/status'}
        changed: {type: integer, minimum: 0, description: Among the changed rows that were examined.}
        metrics:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, source, target, status]
            properties:
              name: {enum: [nulls, irregular, sum, avg, min, max, epoch_sum, checksum, xor_md5]}
              source: {$ref: '#/components/schemas/value'}
              target: {$ref: '#/components/schemas/value'}
              status: {$ref: '#/components/schemas/status'}

    difference:
      type: object
      additionalProperties: false
      required: [kind, key, columns]
      properties:
        kind: {enum: [changed, onlySource, onlyTarget]}
        key:
          description: The key's columns, in key order. With no key, the whole row.
          type: object
          additionalProperties: {$ref: '#/components/schemas/value'}
        columns:
          description: The cells that differ. Empty for a one-sided row.
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            required: [source, target]
            properties:
              source: {$ref: '#/components/schemas/value'}
              target: {$ref: '#/components/schemas/value'}

    cause:
      type: object
      additionalProperties: false
      required: [kind, column, rows, message, accepted]
      properties:
        kind:
          enum: [time-shift, time-precision, rounding, scale, sign, truncation, padding, case, null-vs-empty, null-default,
            nulled, encoding, value-mapping, swapped-columns, duplicates, missing-range, missing-group, data-changed]
        column: {type: [string, 'null']}
        rows: {type: integer, minimum: 0, description: The examined rows that it accounts for.}
        message: {type: string}
        accepted: {type: boolean, description: 'Whether it is a known difference, whose rows count as equal.'}

    origin:
      type: object
      additionalProperties: false
      required: [platform, table, generation, batchId, measuredAt, cost]
      properties:
        platform: {type: string}
        table: {type: string}
        generation: {type: integer, minimum: 0, description: "Which of the side's batches for this slice; 0 if none came."}
        batchId: {type: [string, 'null']}
        measuredAt: {type: [string, 'null'], format: date-time, description: When its scan began.}
        cost: {$ref: '#/components/schemas/cost'}

    trigger: {enum: [batch, request, schedule, period, due]}

    error:
      description: Set when the status is error.
      type: [object, 'null']
      additionalProperties: false
      required: [reason, detail]
      properties:
        reason: {type: string, description: "In Lockstep's words, with no row values."}
        detail: {type: [string, 'null'], description: In the database's words.}

    cost:
      type: object
      additionalProperties: false
      required: [millis, rows, cpuMillis]
      properties:
        millis: {$ref: '#/components/schemas/count'}
        rows: {$ref: '#/components/schemas/count'}
        cpuMillis: {type: [integer, 'null'], description: Null where the engine does not say.}

    rule:
      type: object
      additionalProperties: false
      required: [name, status, summary, figures]
      properties:
        name: {type: string}
        status: {$ref: '#/components/schemas/status'}
        summary: {type: string}
        figures:
          description: Up to 500, the worst first.
          type: array
          items:
            type: object
            additionalProperties: false
            required: [group, metric, source, target, difference, status]
            properties:
              group: {type: object, description: "Or an offender's key.", additionalProperties: {$ref: '#/components/schemas/value'}}
              metric: {type: string}
              source: {$ref: '#/components/schemas/value'}
              target: {$ref: '#/components/schemas/value'}
              difference: {$ref: '#/components/schemas/value'}
              status: {$ref: '#/components/schemas/status'}

    profile:
      type: object
      additionalProperties: false
      required: [id, name, platform, table, status, summary, rows, columns, expectations, error, cost, measuredAt]
      properties:
        id: {type: string}
        name: {type: string}
        platform: {type: string}
        table: {type: string}
        status: {$ref: '#/components/schemas/status'}
        summary: {type: string}
        rows: {type: [integer, 'null']}
        columns:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, type, kind, masked, statistics, frequent, histogram]
            properties:
              name: {type: string}
              type: {type: string}
              kind: {enum: [NUMBER, FLOAT, TEXT, DATE, TIMESTAMP, INSTANT, TIME, BINARY, JSON]}
              masked: {type: boolean}
              statistics: {type: object, additionalProperties: {$ref: '#/components/schemas/value'}}
              frequent: {type: array, items: {type: object, required: [value, rows], properties: {value: {type: string}, rows: {type: integer}}}}
              histogram:
                description: Each bin lasts up to the next.
                type: array
                items: {type: object, required: [from, rows], properties: {from: {type: string}, rows: {type: integer}}}
        expectations:
          type: array
          items:
            type: object
            required: [name, status, found]
            properties: {name: {type: string}, status: {$ref: '#/components/schemas/status'}, found: {type: string}}
        error: {$ref: '#/components/schemas/error'}
        cost: {$ref: '#/components/schemas/cost'}
        measuredAt: {$ref: '#/components/schemas/time'}

    alert:
      type: object
      additionalProperties: false
      required: [check, slice, status, previous, summary, verdictId]
      properties:
        check: {type: string}
        slice: {type: [string, 'null']}
        status: {$ref: '#/components/schemas/status'}
        previous: {enum: [green, yellow, red, error, null], description: The last status of this check and slice.}
        summary: {type: string, description: 'Counts, names and cause kinds; never row values.'}
        verdictId: {type: string}
