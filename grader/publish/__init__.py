"""What leaves the course's folder: the students' release, CI workflows and Gradescope's autograder."""
