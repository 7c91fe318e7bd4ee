FROM python:3.11.16-slim-bookworm

ENV PYTHONUNBUFFERED=1 PIP_DISABLE_PIP_VERSION_CHECK=1 BLACKJACK_IMAGE=1
RUN useradd --uid 10001 --no-log-init --home-dir /data --create-home blackjack

WORKDIR /app
COPY requirements.txt ./
RUN pip install --no-cache-dir --no-deps -r requirements.txt
COPY . ./
RUN pip install --no-cache-dir --no-deps .

USER 10001

# The SQLite file goes here, so mount a volume on it, as compose.yaml does.
# There is no VOLUME line, because Railway refuses to build a file that has one.
WORKDIR /data

# Asking /healthz every 30 seconds would keep a database that bills by the hour awake.
HEALTHCHECK --start-period=60s --timeout=10s CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.getenv('PORT') or 8080)); c.request('GET', '/livez'); sys.exit(c.getresponse().status != 200)"]

# PORT gets its default here, since the empty PORT= of an .env file would override an ENV line.
CMD ["sh", "-c", "PORT=${PORT:-8080} exec blackjack"]
