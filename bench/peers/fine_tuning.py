"""Fine-tunes with the Hugging Face Trainer, or predicts with the pipeline: fine_tuning.py train|predict TASK.json"""

import json
import sys
import tempfile
import time

import transformers as hf

with open(sys.argv[2], encoding="utf-8") as file:
    task = json.load(file)
on_gpu = task["device"] == "gpu"


def train():
    hf.set_seed(task["seed"])
    tokenizer = hf.AutoTokenizer.from_pretrained(task["model"])
    model = hf.AutoModelForSequenceClassification.from_pretrained(task["model"], num_labels=2)

    def rows(texts, labels):
        return [{**tokenizer(text, truncation=True), "label": label} for text, label in zip(texts, labels)]

    arguments = hf.TrainingArguments(
        output_dir=tempfile.mkdtemp(dir=task["scratch"]),
        per_device_train_batch_size=task["batchSize"],
        num_train_epochs=1,
        learning_rate=task["learningRate"],
        warmup_steps=task["warmUpSteps"],
        weight_decay=0.01,
        seed=task["seed"],
        save_strategy="no",
        report_to=[],
        disable_tqdm=True,
        use_cpu=not on_gpu,
        train_sampling_strategy="group_by_length" if task["grouped"] else "random",
    )
    trainer = hf.Trainer(
        model, arguments, hf.DataCollatorWithPadding(tokenizer), train_dataset=rows(task["texts"], task["labels"])
    )
    start = time.perf_counter()
    trainer.train()
    seconds = time.perf_counter() - start
    tests = rows(task["testTexts"], [0] * len(task["testTexts"]))
    return {"seconds": seconds, "predicted": trainer.predict(tests).predictions.argmax(1).tolist() if tests else []}


def predict():
    # One post at a time is the pipeline's default, and on a CPU its fastest, because nothing is padded.
    classify = hf.pipeline("text-classification", task["model"], top_k=None, device=0 if on_gpu else -1)
    classify(task["texts"][:4])
    start = time.perf_counter()
    answers = classify(task["texts"])
    seconds = time.perf_counter() - start
    place = classify.model.config.label2id
    rows = [[each["score"] for each in sorted(answer, key=lambda each: place[each["label"]])] for answer in answers]
    return {"seconds": seconds, "probabilities": rows}


print(json.dumps({"version": hf.__version__, **{"train": train, "predict": predict}[sys.argv[1]]()}))
