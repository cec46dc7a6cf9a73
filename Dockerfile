FROM python:3.11-slim AS build
RUN python -m venv /opt/oversight
WORKDIR /source
COPY requirements.txt .
RUN /opt/oversight/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/oversight/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home oversight \
    && install -d -o oversight -g oversight -m 0700 /data
COPY --from=build /opt/oversight /opt/oversight
# The volume holds the generated secret key, and the embedded servers if no URLs are given.
ENV PATH=/opt/oversight/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    OVERSIGHT_DATA_DIR=/data \
    OVERSIGHT_CACHE_DIR=/data/programs \
    OVERSIGHT_LOG_FORMAT=json
USER 10001
WORKDIR /home/oversight
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["oversight"]
CMD ["serve", "--host", "0.0.0.0"]
