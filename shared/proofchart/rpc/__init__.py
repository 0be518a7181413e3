"""What every gRPC server and caller of Proofchart shares."""
