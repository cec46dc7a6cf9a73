version: 1
connections:
  shop:
    type: http
    base_url: http://127.0.0.1:9100
    auth: {bearer: {env: SHOP_TOKEN}}
    timeout: 10s
  mail: {type: smtp, host: 127.0.0.1, port: 2525, tls: none, from: shop@example.com}

actions:
  charge:
    title: Charge ${decimal(args.amount, args.currency)} for ${args.order_id}
    description: Takes payment — once.
    effect: compensable
    args:
      type: object
      required: [order_id, amount]
      properties:
        order_id: {type: string}
        amount: {type: integer, minimum: 1}
        currency: {type: string, default: usd}
        note: {type: string}
    money: {amount: args.amount, currency: args.currency}
    identity: [order_id]
    free_text: [note]
    lock: order:${args.order_id}
    connection: shop
    request:
      method: POST
      path: /charges
      json:
        amount: ${args.amount}
        ref: ${idempotency_key}
    idempotency: {header: Idempotency-Key, window: 24h}
    identifiers: {charge_id: result.id}
    outcome: {succeeded: result.status == "settled"}
    verify: {path: "/charges/${identifiers.charge_id}", every: 2s, within: 1m}
    lookup: {path: /charges, query: {ref: "${idempotency_key}"}, select: "body.data[0]"}
    links: {charge_id: "https://shop.example/charges/${identifiers.charge_id}"}
    undo: {action: refund, args: {charge_id: "${identifiers.charge_id}"}}
  refund:
    effect: irreversible
    args: {type: object, required: [charge_id], properties: {charge_id: {type: string}}}
    identity: [charge_id]
    connection: shop
    request: {method: POST, path: /refunds, json: {charge_id: "${args.charge_id}"}}
    idempotency: {header: Idempotency-Key, window: 24h}
    outcome: {succeeded: "true"}
  send_email:
    title: Email ${args.to}
    effect: irreversible
    follows: [charge]
    args:
      required: [purpose, to]
      properties:
        purpose: {enum: [receipt, apology]}
        to: {type: string, format: email}
    identity: [purpose, to]
    connection: mail
    message: {to: "${args.to}", subject: Your order, text: Thank you}

tasks:
  fulfil:
    done:
      - name: Shipped
        connection: shop
        path: /orders/${input.order_id}
        expect: result.status == "shipped"
        within: 30s
    budget: {steps: 20, spend: {usd: 500000}}

rules:
  - name: large
    description: Finance sees large payments.
    when: action == "charge" && args.amount >= 100000
    then: ask
    approvers: {group: finance, count: 2}
    expires: 4h

notify:
  - {event: approval.requested, channel: mail, to: approvers}
