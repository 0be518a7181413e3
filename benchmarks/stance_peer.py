"""Stance by stock `transformers`, as a program for the peers' environment.

It reads a model's name and pairs, and prints the CPU seconds and the labels for each precision.
"""

import json
import sys
import time


def main():
    from transformers import pipeline

    name, pairs = json.load(sys.stdin)
    inputs = [{"text": premise, "text_pair": hypothesis} for premise, hypothesis in pairs]
    results = {}
    for precision, options in {"stock": {}, "float32": {"dtype": "float32"}}.items():
        classify = pipeline("text-classification", model=name, device="cpu", **options)
        classify(inputs[:1])
        began = time.process_time()
        labels = [answer["label"] for answer in classify(inputs)]
        results[precision] = [time.process_time() - began, labels]
    print(json.dumps(results))


if __name__ == "__main__":
    main()
