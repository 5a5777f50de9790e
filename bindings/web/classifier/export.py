"""Saves ResNet-18 for the page: python export.py ../site/classifier/model"""

import sys
from pathlib import Path

import marlstone
import timm
import torch


class Classifier(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    """Takes red, green and blue planes with values from 0 to 1, and gives the probability of each label."""

    def __init__(self) -> None:
        super().__init__()
        self.network = timm.create_model("resnet18.a1_in1k", pretrained=True)
        settings = timm.data.resolve_model_data_config(self.network)
        self.mean = torch.nn.Buffer(torch.tensor(settings["mean"]).view(3, 1, 1))
        self.deviation = torch.nn.Buffer(torch.tensor(settings["std"]).view(3, 1, 1))

    def forward(self, photo: torch.Tensor) -> torch.Tensor:
        return torch.softmax(self.network((photo - self.mean) / self.deviation), dim=-1)


directory = Path(sys.argv[1])
marlstone.from_torch(Classifier().eval(), torch.zeros(1, 3, 224, 224)).save(directory)
imagenet = timm.data.ImageNetInfo()
labels = [imagenet.index_to_description(index) for index in range(imagenet.num_classes())]
(directory / "labels.txt").write_text("\n".join(labels), encoding="utf-8")
