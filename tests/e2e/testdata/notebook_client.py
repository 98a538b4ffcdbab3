"""Jupyter client that the workbenches specs run in a pod. Usage: notebook_client.py URL TOKEN CODE"""

import json
import sys
import uuid

import requests
import websocket


def main(url: str, token: str, code: str) -> None:
    """Check that the notebook at url requires token, then execute code in a new kernel and print its first output."""
    auth_headers = {"Authorization": f"token {token}"}

    print("without the token:", requests.get(f"{url}/api/contents").status_code, requests.post(f"{url}/api/kernels").status_code)
    print("page:", "JupyterLab" in requests.get(f"{url}/lab", headers=auth_headers).text)

    kernel_id = requests.post(f"{url}/api/kernels", headers=auth_headers).json()["id"]
    connection = websocket.create_connection(f"ws{url.removeprefix('http')}/api/kernels/{kernel_id}/channels", header=auth_headers)
    message_header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    content = {"code": code, "silent": False}
    connection.send(json.dumps({"channel": "shell", "header": message_header, "parent_header": {}, "metadata": {}, "content": content}))

    # The client exits after the first output; the kernel continues to execute the code.
    for message in map(json.loads, connection):
        if message["msg_type"] in ("stream", "error"):
            print("output:", message["content"].get("text", message["content"]))
            break


main(*sys.argv[1:])
