rule_files: [alerts.yml]

scrape_configs:
  - job_name: oversight
    scrape_interval: 30s
    authorization:
      credentials_file: metrics-token  # holds OVERSIGHT_METRICS_TOKEN
    static_configs:
      - targets: ["127.0.0.1:8000"]
